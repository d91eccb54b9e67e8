/** ContraPro's JSON has the tags and no context; the text files extracted for it have the context and no tags. */
import { fileError } from '../../base/errors';
import { formatCount, plural } from '../../base/wording';
import { countCandidates, type ContrastiveItem } from '../../corpus/contrastive';
import { baseName } from '../input-file';
import { indexesOf, type Role } from '../reading';
import { cellText } from '../tables/table';
import { withoutPadding, type FoundSet } from './found-set';
import { layoutRows } from './layout-rows';
import type { Layout } from './text-layouts';

/** Extraction changes spacing and punctuation a little. */
const letters = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, '');

/** For context files that run line for line with the JSON's candidates. */
export async function withContextFiles(set: FoundSet, layout: Layout): Promise<FoundSet> {
  const rows = await layoutRows(layout, {
    name: `${set.files[0]}, written out by candidate,`,
    lines: countCandidates(set.items),
  });
  const [source] = indexesOf(layout.fields, 'source');
  let [next, unlike] = [0, 0];
  const items = set.items.map((item): ContrastiveItem => {
    const { cells } = rows[next];
    next += item.candidates.length;
    if (source !== undefined && letters(cellText(cells[source])) !== letters(item.source)) unlike++;
    const context = (role: Role): string[] =>
      indexesOf(layout.fields, role)
        .flatMap((at) => cells[at] ?? [])
        .map((text) => text.trim());
    return { ...item, ...withoutPadding(context('source-context'), context('target-context')) };
  });
  if (unlike > items.length / 5)
    throw fileError(
      layout.fields[source].name,
      undefined,
      `it has another sentence for ${plural(unlike, 'item')} of ${set.files[0]}, so the two are not in the same order.`,
    );
  const files = layout.fields.filter(({ role }) => role !== 'ignore').map(({ name }) => name);
  return { ...set, items, format: 'ContraPro JSON and text', files: [...set.files, ...files] };
}

/** For JSON that is an excerpt of the text: each item takes the context of the same sentences there. */
export function withContextLookedUp(set: FoundSet, text: FoundSet): FoundSet {
  const keyOf = ({ source, candidates }: ContrastiveItem): string =>
    `${letters(source)} ${letters(candidates[0])}`;
  const contextOf = (item: ContrastiveItem): string =>
    JSON.stringify([item.sourceContext, item.targetContext]);
  const matches = new Map<string, ContrastiveItem | null>();
  for (const item of text.items) {
    const earlier = matches.get(keyOf(item));
    matches.set(
      keyOf(item),
      earlier === undefined || (earlier && contextOf(earlier) === contextOf(item)) ? item : null,
    );
  }
  let found = 0;
  const items = set.items.map((item) => {
    const match = matches.get(keyOf(item));
    if (!match) return item;
    found++;
    return { ...item, sourceContext: match.sourceContext, targetContext: match.targetContext };
  });
  const note = `${baseName(set.files[0])} is not the whole of the text files; they gave context to ${formatCount(found)} of its ${plural(items.length, 'item')}.`;
  return { ...set, items, notes: new Set([...set.notes, note]) };
}
