/** Joins the segments of a corpus's parts into documents. */
import { InputError } from '../../base/errors';
import { plural } from '../../base/wording';
import type { Document, SentencePair, Split } from '../../corpus/documents';
import { splitInName } from '../file-names';
import { LIMITS } from '../limits';
import { listed } from '../wording';
import type { CorpusPart, CorpusReading } from './part';

/** A sentence is one line wherever it is written out, so a line feed inside a cell becomes a space. */
export function oneLine(text: string): string {
  return (
    text.includes('\n')
      ? text
          .split('\n')
          .map((line) => line.trim())
          .filter(Boolean)
          .join(' ')
      : text
  ).trim();
}

/** Beyond this many, ids are forgotten: only neighbours must differ, and memory must stay flat. */
const REMEMBERED_IDS = 100_000;

function idMaker(): (key: string | number) => string {
  const uses = new Map<string, number>();
  let count = 0;
  return (key) => {
    count++;
    const id = typeof key === 'string' ? key : String(count);
    // A copy, since a slice of a string keeps alive the whole piece of file that it was cut from.
    const copy = JSON.stringify(id);
    const use = (uses.get(copy) ?? 0) + 1;
    if (uses.size === REMEMBERED_IDS) uses.clear();
    uses.set(copy, use);
    return use === 1 ? id : `${id}#${use}`;
  };
}

function splitOf({ files }: CorpusPart): Split {
  const split = splitInName(files[0]);
  if (!split)
    throw new InputError(`${files[0]}: its name does not say whether it is for train, dev or test.`);
  return split;
}

export async function* assembleDocuments(
  parts: CorpusPart[],
  { options, notes }: CorpusReading,
): AsyncGenerator<Document> {
  const makeId = idMaker();
  const strip = options.strip ?? [];
  const clean = (text: string): string =>
    oneLine(strip.reduce((rest, tag) => rest.replaceAll(`${tag} `, '').replaceAll(tag, ''), text));
  let [pairs, emptySources, emptyTargets] = [0, 0, 0];

  for (const part of parts) {
    const longest = Math.min(options.documentLength ?? (part.isLoose ? 1 : Infinity), LIMITS.documentPairs);
    const split = options.splitByName ? splitOf(part) : undefined;
    let current: Document | undefined;
    let key: string | number | undefined;
    for await (const batch of part.segments())
      for (const segment of batch) {
        const isFull = current?.pairs.length === longest;
        if (!current || isFull || segment.document !== key) {
          if (current) yield current;
          if (isFull && segment.document === key && longest === LIMITS.documentPairs)
            notes.add(`Documents longer than ${plural(longest, 'pair')} were cut at that length.`);
          key = segment.document;
          current = { id: makeId(key), pairs: [] };
          if (segment.domain) current.domain = segment.domain;
          if (split ?? segment.split) current.split = split ?? segment.split;
        }
        const pair: SentencePair = { source: clean(segment.source), target: clean(segment.target) };
        if (segment.references?.length) pair.references = segment.references.map(clean);
        if (segment.reversed) pair.reversed = true;
        current.pairs.push(pair);
        pairs++;
        if (pair.source === '') emptySources++;
        if (pair.target === '') emptyTargets++;
      }
    if (current) yield current;
  }

  if (emptySources === pairs)
    throw new InputError(
      `${listed(parts.flatMap(({ files }) => files))}: ${pairs === 0 ? 'there are no sentences' : 'every source sentence is empty'}.`,
    );
  if (emptyTargets === pairs) notes.add('There are no references, so this is text to translate.');
  else if (emptyTargets > 0)
    notes.add(`The target is empty in ${plural(emptyTargets, 'pair')}, kept so that no line shifts.`);
  if (emptySources > 0)
    notes.add(`The source is empty in ${plural(emptySources, 'pair')}, kept so that no line shifts.`);
}
