/** SCAT: `<p>` marks the pronoun, and `<hon>` … `<hoff>` the words that settle it. There are no candidates. */
import { fileError } from '../../base/errors';
import type { ContrastiveItem } from '../../corpus/contrastive';
import { indexesOf, type Field, type Role } from '../reading';
import { cellText, type Row } from '../tables/table';
import { withoutPadding } from './found-set';

export const MARKED_PRONOUN = /<p>([^<]+)<\/p>/;

const plain = (text: string): string =>
  text
    .replace(/<\/?(p|hon|hoff)>/g, '')
    .replace(/ {2,}/g, ' ')
    .trim();

export function scatItems(fields: Field[], rows: Row[]): ContrastiveItem[] {
  const column = (role: Role): number => indexesOf(fields, role)[0];
  const columns = (['source', 'target', 'source-context', 'target-context'] as const).map(column);
  return rows.map(({ line, cells }) => {
    const [source, target, sourceContext, targetContext] = columns.map((at) => cellText(cells[at]));
    const expected = MARKED_PRONOUN.exec(target.replace(/<\/?(hon|hoff)>/g, ''))?.[1].trim();
    if (!expected) throw fileError(fields[columns[1]].name, line, 'no pronoun is marked with <p> and </p>.');
    return {
      // The context is several sentences with nothing between them, so it stays one segment.
      ...withoutPadding([plain(sourceContext)], [plain(targetContext)]),
      source: plain(source),
      candidates: [],
      answer: null,
      tags: { phenomenon: 'anaphora', class: expected.toLowerCase() },
      expected,
      reference: plain(target),
    };
  });
}
