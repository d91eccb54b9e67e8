import { InvalidArgumentError, Option } from 'commander';

/** A parser for an option that takes a whole number: `.option('--beam <N>', '…', integer(1, 16))`. */
export function integer(min: number, max = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (/^-?\d+$/.test(text) && value >= min && value <= max) return value;
    const range = max === Number.MAX_SAFE_INTEGER ? `of ${min} or more` : `from ${min} to ${max}`;
    throw new InvalidArgumentError(`Give a whole number ${range}.`);
  };
}

/** The same for any number. */
export function decimal(min: number, max = Infinity): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (text.trim() !== '' && Number.isFinite(value) && value >= min && value <= max) return value;
    throw new InvalidArgumentError(
      `Give a number ${max === Infinity ? `of ${min} or more` : `from ${min} to ${max}`}.`,
    );
  };
}

export function jsonOption(): Option {
  return new Option('--json', 'print one JSON value');
}
