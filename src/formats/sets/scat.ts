/** SCAT: `<p>` marks the pronoun, and `<hon>` … `<hoff>` the words that settle it. There are no candidates. */

import { plural } from '../../base/wording';
import type { ContrastiveItem } from '../../corpus/contrastive';
import { indexesOf, type Field, type Role } from '../reading';
import { cellText, type Row } from '../tables/table';
import { tagsOf, withoutPadding } from './found-set';

export const MARKED_PRONOUN = /<p>([^<]+)<\/p>/;

const FRENCH_PRONOUN = /(?<!\p{L})(ils?|elles?)(?!\p{L})/iu;

/** The published marks bring a space of their own, and fall inside words and even inside other marks. */
function unmarked(text: string, isPadded: boolean): string {
  const rest = text.replace(isPadded ? / ?<hon>|<hoff> ?/g : /<hon>|<hoff>/g, '');
  return rest === text ? text.replace(/ {2,}/g, ' ').trim() : unmarked(rest, isPadded);
}

const plain = (text: string): string => text.replace(/<\/?p>/g, '');

export function scatItems(fields: Field[], rows: Row[], notes: Set<string>): ContrastiveItem[] {
  const column = (role: Role): number => indexesOf(fields, role)[0];
  const columns = (['source', 'target', 'source-context', 'target-context'] as const).map(column);
  const isPadded = rows.some(({ cells }) => cells.some((cell) => cellText(cell).includes('  <hon>')));
  let guessed = 0;
  const items = rows.map(({ cells }): ContrastiveItem => {
    const [source, target, sourceContext, targetContext] = columns.map((at) =>
      unmarked(cellText(cells[at]), isPadded),
    );
    const marked = MARKED_PRONOUN.exec(target)?.[1].trim();
    if (!marked) guessed++;
    const expected = marked ?? FRENCH_PRONOUN.exec(plain(target))?.[0];
    return {
      // The context is several sentences with nothing between them, so it stays one segment.
      ...withoutPadding([plain(sourceContext)], [plain(targetContext)]),
      source: plain(source),
      candidates: [],
      answer: null,
      tags: tagsOf({ phenomenon: 'anaphora', class: expected?.toLowerCase() }),
      expected,
      reference: plain(target),
    };
  });
  if (guessed > 0)
    notes.add(
      `No pronoun is marked in ${plural(guessed, 'reference')}; the first il, elle, ils or elles is expected there.`,
    );
  return items;
}
