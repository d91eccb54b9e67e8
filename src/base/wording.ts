/** Pieces of messages that every layer needs. */
import type { z } from 'zod';

export const formatCount = (count: number): string => count.toLocaleString('en');

/** "1 line", "2,011 lines". */
export const plural = (count: number, noun: string): string =>
  `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;

/** The first fault that a schema found, as a sentence. `whole` names the value, for a fault at its top. */
export function describeFault({ issues: [{ path, message }] }: z.ZodError, whole: string): string {
  const place = path.join('.') || whole;
  return message.endsWith('received undefined')
    ? `${place} is missing.`
    : `${place} is not valid. ${message}.`;
}

/** The name, or else "name (2)", "name (3)" and so on. */
export function unusedName(name: string, used: readonly string[]): string {
  let unused = name;
  for (let count = 2; used.includes(unused); count++) unused = `${name} (${count})`;
  return unused;
}
