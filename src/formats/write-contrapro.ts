/** A contrastive set as ContraPro's files: the JSON that its scoring script reads, and text with context. */
import { InputError } from '../base/errors';
import type { ContrastiveItem } from '../corpus/contrastive';
import type { Languages } from '../corpus/documents';
import { joinLines } from './lines';

/** The right candidate comes first. */
function orderOf({ answer, candidates }: ContrastiveItem, index: number): number[] {
  if (answer === null || candidates.length < 2)
    throw new InputError(
      `ContraPro needs a right candidate and a wrong one, which item ${index + 1} does not have.`,
    );
  return [answer, ...[...candidates.keys()].filter((candidate) => candidate !== answer)];
}

function entryOf(item: ContrastiveItem, index: number): object {
  const [right, ...wrong] = orderOf(item, index);
  const distance = item.tags.distance === '>3' ? 4 : Number(item.tags.distance ?? NaN);
  return {
    'src segment': item.source,
    'ref segment': item.candidates[right],
    'src pronoun': item.tags.pronouns?.split(':')[0] ?? item.tags.phenomenon ?? '',
    'ref pronoun': item.classes?.[right] ?? item.tags.class ?? '',
    // The script compares this with a number, so an unmarked cue is taken to be in the previous sentence.
    'ante distance': Number.isInteger(distance) ? distance : 1,
    intrasegmental: Number.isInteger(distance) ? distance === 0 : null,
    'segment id': index + 1,
    errors: wrong.map((at) => ({
      contrastive: item.candidates[at],
      replacement: item.classes?.[at] ?? null,
    })),
  };
}

/** The files' contents by name. Every candidate has equally many lines of context, blank before a document. */
export function writeContrapro(
  items: readonly ContrastiveItem[],
  languages: Languages,
): Record<string, string> {
  const size = items.reduce((most, item) => Math.max(most, item.sourceContext.length), 1);
  const padded = (context: string[]): string[] => [...Array<string>(size).fill(''), ...context].slice(-size);
  const file = (linesOf: (item: ContrastiveItem, candidate: number) => string[]): string =>
    joinLines(
      items.flatMap((item, index) => orderOf(item, index).flatMap((candidate) => linesOf(item, candidate))),
    );
  return {
    'contrapro.json': `${JSON.stringify(items.map(entryOf), null, 2)}\n`,
    [`contrapro.text.${languages.source}`]: file((item) => [item.source]),
    [`contrapro.text.${languages.target}`]: file((item, candidate) => [item.candidates[candidate]]),
    [`contrapro.context.${languages.source}`]: file((item) => padded(item.sourceContext)),
    [`contrapro.context.${languages.target}`]: file((item) => padded(item.targetContext)),
  };
}
