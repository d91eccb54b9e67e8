/** Brings the parts of a corpus to one pair of languages, in one direction. */
import { InputError } from '../../base/errors';
import type { Languages } from '../../corpus/documents';
import { baseLanguage } from '../../text/language';
import { baseName } from '../input-file';
import { completePair, pairName } from '../languages';
import type { LeftOut } from '../sniff';
import { chooseVarieties } from '../varieties';
import { listed } from '../wording';
import type { CorpusPart, CorpusReading, Segment } from './part';

function turned(part: CorpusPart): CorpusPart {
  async function* segments(): AsyncGenerator<Segment[]> {
    for await (const batch of part.segments())
      yield batch.map(({ source, target, references, outputs, ...rest }) => ({
        ...rest,
        source: target,
        target: source,
      }));
  }
  const opposite = { source: 'target', target: 'source', reference: 'ignore', output: 'ignore' } as const;
  const fields = part.fields?.map((field) =>
    field.role in opposite ? { ...field, role: opposite[field.role as keyof typeof opposite] } : field,
  );
  return {
    ...part,
    languages: { source: part.languages.target, target: part.languages.source },
    fields,
    systems: [],
    segments,
  };
}

function fits({ languages }: CorpusPart, pair: Languages): boolean {
  return [languages.source, languages.target].every(
    (code) => !code || code === pair.source || code === pair.target,
  );
}

function runsBackwards({ languages, isFixed }: CorpusPart, pair: Languages): boolean {
  if (isFixed || languages.source === pair.source || languages.target === pair.target) return false;
  return languages.source === pair.target || languages.target === pair.source;
}

const pairsIn = (parts: CorpusPart[]): string[] => [
  ...new Set(parts.map(({ languages }) => pairName(languages))),
];

function severalPairs(parts: CorpusPart[]): InputError {
  return new InputError(
    `The files hold several pairs of languages: ${pairsIn(parts).join(', ')}. Choose one (on the command line, with --langs).`,
  );
}

export function chooseParts(
  all: CorpusPart[],
  { options, asked, notes }: CorpusReading,
  leftOut: LeftOut,
): { parts: CorpusPart[]; languages: Languages | undefined } {
  const pair =
    options.languages ?? all.map(({ languages }) => completePair(languages)).find((known) => known);
  if (!pair) return { parts: all, languages: undefined };

  let parts = all.filter((part) => fits(part, pair));
  if (parts.length === 0) {
    const near = all.filter(({ languages }) =>
      [languages.source, languages.target].some((code) => code === pair.source || code === pair.target),
    );
    parts = near.length > 0 ? near : all;
    if (pairsIn(parts).length > 1) throw severalPairs(all);
    notes.add(
      `The files seem to be in ${pairsIn(parts)[0]}, but are labelled ${pairName(pair)} as you asked.`,
    );
  } else if (parts.length < all.length && !options.languages) throw severalPairs(all);

  const where = listed([...new Set(parts.map(({ files }) => baseName(files[0])))], 3);
  const varieties = chooseVarieties(
    where,
    parts.flatMap(({ tags }) => tags ?? []),
    pair,
    asked,
  );
  const isOtherVariety = (tag: string): boolean =>
    !varieties.has(tag) && [pair.source, pair.target].includes(baseLanguage(tag));
  parts = parts.filter(({ tags }) => !tags?.some(isOtherVariety));
  if (parts.length === 0) throw new InputError(`${where}: nothing is in ${pairName(asked ?? pair)}.`);

  // Where a test set comes in both directions, the one that was asked for is meant.
  const forwards = parts.filter((part) => !runsBackwards(part, pair));
  if (options.languages && forwards.length > 0 && parts.some(({ systems }) => systems?.length))
    parts = forwards;
  const used = new Set(parts.flatMap(({ files }) => files));
  const unused = new Set(all.flatMap(({ files }) => files).filter((name) => !used.has(name)));
  leftOut.add([...unused].map((name) => ({ name })));
  return { parts: parts.map((part) => (runsBackwards(part, pair) ? turned(part) : part)), languages: pair };
}
