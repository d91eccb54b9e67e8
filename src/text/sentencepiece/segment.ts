/** SentencePiece's two ways to cut normalised text. A character that no piece covers stands alone. */
import TinyQueue from 'tinyqueue';
import { PIECE_TYPE, type Piece } from './model-file';
import { PieceTrie } from './piece-trie';

export type Segmenter = (text: string) => string[];

const UNKNOWN_PENALTY = 10;
const USER_DEFINED_SCORE = -0.1;

const characterLength = (text: string, at: number): number => ((text.codePointAt(at) ?? 0) > 0xffff ? 2 : 1);

/**
 * The Viterbi path. Ties are common ("000" as "0 00" or "00 0"), so sums round exactly as the library's do:
 * to 32 bits in SentencePiece, and to 64 in Hugging Face's `tokenizers`.
 */
export function unigramSegmenter(pieces: readonly Piece[], bits: 32 | 64 = 32): Segmenter {
  const round = bits === 32 ? Math.fround : Number;
  const trie = new PieceTrie(pieces);
  const lowest = pieces.reduce(
    (a, { type, score }) => (type === PIECE_TYPE.normal ? Math.min(a, score) : a),
    0,
  );
  const unknownScore = round(lowest - UNKNOWN_PENALTY);

  return (text) => {
    // For each position, the best path that ends there: its score, and the start of its last piece.
    const scores = new Float64Array(text.length + 1);
    const starts = new Int32Array(text.length + 1).fill(-1);
    function offer(start: number, end: number, score: number): void {
      if (starts[end] >= 0 && score <= scores[end]) return;
      scores[end] = round(score);
      starts[end] = start;
    }
    for (let at = 0; at < text.length;) {
      const length = characterLength(text, at);
      const found = trie.piecesAt(text, at);
      for (const piece of found) {
        const score = piece.type === PIECE_TYPE.userDefined ? USER_DEFINED_SCORE : piece.score;
        offer(at, at + piece.text.length, scores[at] + score);
      }
      if (found[0]?.text.length !== length) offer(at, at + length, round(scores[at] + unknownScore));
      at += length;
    }
    const path: string[] = [];
    for (let end = text.length; end > 0; end = starts[end]) path.push(text.slice(starts[end], end));
    return path.reverse();
  };
}

interface Link {
  /** Empty once it has been merged into the link before it. */
  text: string;
  position: number;
  fixed: boolean;
  previous?: Link;
  next?: Link;
}

/** Merges the neighbours that make the best-scored piece, leftmost first, until none do. */
export function bpeSegmenter(
  pieces: readonly Piece[],
  userDefinedAt: (text: string, at: number) => string | undefined,
): Segmenter {
  const scores = new Map(pieces.map(({ text, score }) => [text, score]));

  return (text) => {
    const queue = new TinyQueue<{ left: Link; merged: string; score: number }>(
      [],
      (a, b) => b.score - a.score || a.left.position - b.left.position,
    );
    function offer(left: Link | undefined): void {
      if (!left?.next || left.fixed || left.next.fixed) return;
      const merged = left.text + left.next.text;
      const score = scores.get(merged);
      if (score !== undefined) queue.push({ left, merged, score });
    }
    const links: Link[] = [];
    for (let position = 0; position < text.length;) {
      const symbol = userDefinedAt(text, position);
      const own = symbol ?? text.slice(position, position + characterLength(text, position));
      const link: Link = { text: own, position, fixed: symbol !== undefined, previous: links.at(-1) };
      if (link.previous) link.previous.next = link;
      offer(link.previous);
      links.push(link);
      position += own.length;
    }
    for (let best = queue.pop(); best; best = queue.pop()) {
      const { left, merged } = best;
      const right = left.next;
      if (!right || left.text === '' || left.text + right.text !== merged) continue;
      [left.text, right.text, left.next] = [merged, '', right.next];
      if (left.next) left.next.previous = left;
      offer(left.previous);
      offer(left);
    }
    return links.map((link) => link.text).filter((piece) => piece !== '');
  };
}
