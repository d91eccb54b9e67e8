/**
 * A SentencePiece model's replacement rules. They are close to NFKC, but each model carries its own, as a
 * double-array trie over UTF-8 bytes whose values point into a list of zero-terminated replacements.
 */
import { damagedModel } from './model-file';

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** A trie unit packs a label (its low byte and top bit), a has-value flag, and the offset of its children. */
const LABEL = 0x800000ff;
const HAS_VALUE = 0x100;
const childOffset = (unit: number): number => (unit >>> 10) << ((unit & 0x200) >> 6);

export class Rules {
  private readonly units: Uint32Array = new Uint32Array();
  private readonly replacements: Uint8Array = new Uint8Array();

  /** `compiled` is empty for a model without rules. */
  constructor(compiled: Uint8Array) {
    if (compiled.length === 0) return;
    const trieBytes =
      compiled.length > 4 && new DataView(compiled.buffer, compiled.byteOffset).getUint32(0, true);
    if (!trieBytes || trieBytes % 4 !== 0 || 4 + trieBytes > compiled.length) throw damagedModel();
    this.units = new Uint32Array(new Uint8Array(compiled.subarray(4, 4 + trieBytes)).buffer);
    this.replacements = compiled.subarray(4 + trieBytes);
  }

  /** A rule that matches at a byte position: what it writes, and where its match ends. */
  at(
    bytes: Uint8Array,
    start: number,
    which: 'shortest' | 'longest',
  ): { text: string; end: number } | undefined {
    const { units, replacements } = this;
    if (units.length === 0) return undefined;
    let [node, value, end] = [childOffset(units[0]), -1, start];
    for (let at = start; at < bytes.length && (value < 0 || which === 'longest'); at++) {
      const unit = units[(node ^= bytes[at])];
      if ((unit & LABEL) !== bytes[at]) break;
      node ^= childOffset(unit);
      if (unit & HAS_VALUE) [value, end] = [units[node] & 0x7fffffff, at + 1];
    }
    if (value < 0) return undefined;
    return { text: decoder.decode(replacements.subarray(value, replacements.indexOf(0, value))), end };
  }
}
