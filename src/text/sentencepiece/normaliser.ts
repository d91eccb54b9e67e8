/** SentencePiece's normaliser: the model's rules, and then its treatment of spaces. */
import type { NormaliserSpec } from './model-file';
import { Rules } from './rules';

export const SPACE_MARK = '▁';

const encoder = new TextEncoder();

export class Normaliser {
  private readonly rules: Rules;

  /** `protectedAt` gives the user-defined symbol that starts at a place, if any: no rule applies to it. */
  constructor(
    private readonly spec: NormaliserSpec,
    private readonly protectedAt: (text: string, at: number) => string | undefined,
  ) {
    this.rules = new Rules(spec.rules);
  }

  /** What each stretch of the text becomes. */
  private rewrite(text: string): string[] {
    const bytes = encoder.encode(text);
    const parts: string[] = [];
    for (let [at, byte] = [0, 0]; byte < bytes.length;) {
      const symbol = this.protectedAt(text, at);
      const rule = symbol
        ? { text: symbol, end: byte + encoder.encode(symbol).length }
        : this.rules.at(bytes, byte, 'longest');
      const from = at;
      do {
        const length = bytes[byte] < 0x80 ? 1 : bytes[byte] < 0xe0 ? 2 : bytes[byte] < 0xf0 ? 3 : 4;
        byte += length;
        at += length === 4 ? 2 : 1;
      } while (rule && byte < rule.end);
      parts.push(rule ? rule.text : text.slice(from, at));
    }
    return parts;
  }

  normalise(text: string): string {
    const { addDummySpace, squeezeSpaces, escapeSpaces, spaceIsSuffix } = this.spec;
    const space = escapeSpaces ? SPACE_MARK : ' ';
    const parts = this.rewrite(text);
    if (parts.every((part) => squeezeSpaces && part === ' ')) return '';

    let result = addDummySpace && !spaceIsSuffix ? space : '';
    let afterSpace = true;
    for (const part of parts) {
      const kept: string = squeezeSpaces && afterSpace && part[0] === ' ' ? part.replace(/^ +/, '') : part;
      if (kept !== '') afterSpace = kept.endsWith(' ');
      result += kept;
    }
    result = result.replaceAll(' ', space);
    let end = result.length;
    while (squeezeSpaces && result[end - 1] === space) end--;
    return result.slice(0, end) + (addDummySpace && spaceIsSuffix ? space : '');
  }
}
