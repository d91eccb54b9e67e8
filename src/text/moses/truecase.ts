/** Truecasing, as Moses does it: each word gets the case that it usually has inside a sentence. */

const SENTENCE_ENDS = new Set(['.', ':', '?', '!']);
/** A sentence that opens with one of these has not yet had its first word. */
const OPENERS = new Set(['(', '[', '"', "'", '&apos;', '&quot;', '&#91;', '&#93;']);

function mapWithPosition(
  tokens: readonly string[],
  map: (token: string, isFirst: boolean) => string,
): string[] {
  let isFirst = true;
  return tokens.map((token) => {
    const mapped = map(token, isFirst);
    if (!OPENERS.has(token)) isFirst = SENTENCE_ENDS.has(token);
    return mapped;
  });
}

export class Truecaser {
  /** By lowercase word, the count of each form, in the order first seen. */
  private readonly counts = new Map<string, Map<string, number>>();

  /** From the lines of a Moses model file, such as "No (1/2) no (1)". */
  static fromModel(lines: readonly string[]): Truecaser {
    const truecaser = new Truecaser();
    for (const line of lines)
      for (const [, form, count] of line.matchAll(/(\S+) \((\d+)(?:\/\d+)?\)/g))
        truecaser.add(form, Number(count));
    return truecaser;
  }

  /** A sentence's first word is capitalised whatever it is, and so teaches nothing. */
  learn(tokens: readonly string[]): void {
    let isFirst = true;
    for (const token of tokens) {
      if (OPENERS.has(token)) continue;
      if (!isFirst && /[\p{Ll}\p{Lu}\p{Lt}]/u.test(token)) this.add(token, 1);
      isFirst = !isFirst && SENTENCE_ENDS.has(token);
    }
  }

  /** With `keepKnown`, a form that was seen in mid-sentence stays as it is there ("Bill" beside "bill"). */
  truecase(tokens: readonly string[], keepKnown: boolean): string[] {
    return mapWithPosition(tokens, (token, isFirst) => {
      const forms = this.counts.get(token.toLowerCase());
      if (!forms || (keepKnown && !isFirst && forms.has(token))) return token;
      return ranked(forms)[0][0];
    });
  }

  toModel(): string[] {
    return [...this.counts.values()].map((forms) => {
      const total = [...forms.values()].reduce((sum, count) => sum + count);
      return ranked(forms)
        .map(([form, count], rank) => `${form} (${count}${rank === 0 ? `/${total}` : ''})`)
        .join(' ');
    });
  }

  private add(form: string, count: number): void {
    const forms = this.counts.get(form.toLowerCase()) ?? new Map<string, number>();
    this.counts.set(form.toLowerCase(), forms.set(form, (forms.get(form) ?? 0) + count));
  }
}

function ranked(forms: ReadonlyMap<string, number>): [string, number][] {
  return [...forms].sort(([, a], [, b]) => b - a);
}

export function detruecase(tokens: readonly string[]): string[] {
  return mapWithPosition(tokens, (token, isFirst) =>
    isFirst ? token.replace(/^./u, (first) => first.toUpperCase()) : token,
  );
}
