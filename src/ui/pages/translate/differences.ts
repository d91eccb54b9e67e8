import { diffArrays } from 'diff';
import type { Word } from '../../../text/token-words';

export interface Stretch {
  text: string;
  differs: boolean;
}

/** Finds words in scripts without spaces too. */
const WORDS = new Intl.Segmenter(undefined, { granularity: 'word' });

const wordsOf = (text: string): string[] => Array.from(WORDS.segment(text), ({ segment }) => segment);

/** Each of two sentences, cut into the stretches that it shares with the other and those that it does not. */
export function markDifferences(left: string, right: string): [Stretch[], Stretch[]] {
  // Most rows of a long document are alike, and all are drawn again at each keystroke.
  if (left === right) return [[{ text: left, differs: false }], [{ text: right, differs: false }]];
  const sides: [Stretch[], Stretch[]] = [[], []];
  const changes = diffArrays(wordsOf(left), wordsOf(right));
  changes.forEach(({ value, added, removed }, index) => {
    const text = value.join('');
    // A shared space between two changes would chop one changed phrase into pieces.
    const bridges = text.trim() === '' && index > 0 && index < changes.length - 1;
    const differs = added || removed || bridges;
    for (const side of added ? [sides[1]] : removed ? [sides[0]] : sides) {
      const last = side.at(-1);
      if (last?.differs === differs) last.text += text;
      else side.push({ text, differs });
    }
  });
  return sides;
}

/** For each word of a sentence, whether any of the others lacks it. */
export function differingWords(words: readonly Word[], others: readonly string[]): boolean[] {
  const text = words.map((word) => word.space + word.text).join('');
  const marked = new Uint8Array(text.length);
  for (const other of others) {
    let at = 0;
    for (const { text: stretch, differs } of markDifferences(text, other)[0]) {
      if (differs) marked.fill(1, at, at + stretch.length);
      at += stretch.length;
    }
  }
  let end = 0;
  return words.map((word) => {
    end += word.space.length + word.text.length;
    return marked.subarray(end - word.text.length, end).includes(1);
  });
}
