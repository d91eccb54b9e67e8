/**
 * SentencePiece's normaliser. Its rules are close to NFKC, but each model carries its own, as a double-array trie
 * over UTF-8 bytes whose values point into a list of zero-terminated replacements.
 */
import { damagedModel, type NormaliserSpec } from './model-file';

export const SPACE_MARK = '▁';

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** A trie unit packs a label (its low byte and top bit), a has-value flag, and the offset of its children. */
const LABEL = 0x800000ff;
const HAS_VALUE = 0x100;
const childOffset = (unit: number): number => (unit >>> 10) << ((unit & 0x200) >> 6);

export class Normaliser {
  private readonly units: Uint32Array = new Uint32Array();
  private readonly replacements: Uint8Array = new Uint8Array();

  /** `protectedAt` gives the user-defined symbol that starts at a place, if any: no rule applies to it. */
  constructor(
    private readonly spec: NormaliserSpec,
    private readonly protectedAt: (text: string, at: number) => string | undefined,
  ) {
    const { rules } = spec;
    if (rules.length === 0) return;
    const trieBytes = rules.length > 4 && new DataView(rules.buffer, rules.byteOffset).getUint32(0, true);
    if (!trieBytes || trieBytes % 4 !== 0 || 4 + trieBytes > rules.length) throw damagedModel();
    this.units = new Uint32Array(new Uint8Array(rules.subarray(4, 4 + trieBytes)).buffer);
    this.replacements = rules.subarray(4 + trieBytes);
  }

  /** The longest rule that matches at a byte position: what it writes, and where its match ends. */
  private ruleAt(bytes: Uint8Array, start: number): { text: string; end: number } | undefined {
    const { units, replacements } = this;
    if (units.length === 0) return undefined;
    let [node, value, end] = [childOffset(units[0]), -1, start];
    for (let at = start; at < bytes.length; at++) {
      const unit = units[(node ^= bytes[at])];
      if ((unit & LABEL) !== bytes[at]) break;
      node ^= childOffset(unit);
      if (unit & HAS_VALUE) [value, end] = [units[node] & 0x7fffffff, at + 1];
    }
    if (value < 0) return undefined;
    return { text: decoder.decode(replacements.subarray(value, replacements.indexOf(0, value))), end };
  }

  /** What each stretch of the text becomes. */
  private rewrite(text: string): string[] {
    const bytes = encoder.encode(text);
    const parts: string[] = [];
    for (let [at, byte] = [0, 0]; byte < bytes.length;) {
      const symbol = this.protectedAt(text, at);
      const rule = symbol
        ? { text: symbol, end: byte + encoder.encode(symbol).length }
        : this.ruleAt(bytes, byte);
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
