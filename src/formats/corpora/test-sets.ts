/** WMT XML, SGM and IWSLT XML all hold versions of documents. Here the versions are joined by id into pairs. */
import { fileError, InputError } from '../../base/errors';
import { plural } from '../../base/wording';
import type { Languages } from '../../corpus/documents';
import { cached } from '../../text/cached';
import { baseLanguage } from '../../text/language';
import { pairName } from '../languages';
import { varietiesOf } from '../varieties';
import type { CorpusPart, CorpusReading, Segment } from './part';

/** One document in one language: its source, a reference or a system's output. */
export interface Version {
  format: string;
  file: string;
  line: number;
  /** The test set's own name, which tells apart documents of different sets that have one id. */
  set: string;
  document: string;
  side: 'source' | 'reference' | 'output';
  /** The translator or the system. */
  author: string;
  language?: string;
  /** The language with its variety, such as zh-Hant. */
  tag?: string;
  domain?: string;
  segments: [id: string, text: string][];
}

function groupBy<T>(items: readonly T[], keyOf: (item: T) => string): T[][] {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return [...groups.values()];
}

/** The translation's texts in the order of the source's segments. */
function alignTo(source: Version, version: Version | undefined): string[] {
  if (!version) return source.segments.map(() => '');
  const fail = (cause: string): Error =>
    fileError(version.file, version.line, `document “${source.document}” ${cause}`);
  if (version.segments.length !== source.segments.length)
    throw fail(
      `has ${plural(version.segments.length, 'segment')} here, but ${source.segments.length} in the source (${source.file}).`,
    );
  const texts = new Map(version.segments);
  const isKeyed = texts.size === source.segments.length && source.segments.every(([id]) => texts.has(id));
  return isKeyed
    ? source.segments.map(([id]) => texts.get(id) ?? '')
    : version.segments.map(([, text]) => text);
}

function partOf(documents: Version[][], languages: Partial<Languages>, notes: Set<string>): CorpusPart {
  const all = documents.flat();
  const authors = (side: Version['side']): string[] => [
    ...new Set(all.filter((version) => version.side === side).map(({ author }) => author)),
  ];
  const [translators, systems] = [authors('reference').sort(), authors('output')];
  let unreferenced = 0;

  const segments = documents.flatMap(([source, ...others]): Segment[] => {
    const find = (side: Version['side'], author: string): Version | undefined =>
      others.find((other) => other.side === side && other.author === author);
    const references = translators
      .flatMap((author) => find('reference', author) ?? [])
      .map((version) => alignTo(source, version));
    const outputs = systems.map((author) => {
      if (!find('output', author))
        notes.add(`System ${author} lacks some documents; its translations of them are empty.`);
      return alignTo(source, find('output', author));
    });
    if (references.length === 0) unreferenced++;
    return source.segments.map(([, text], at) => ({
      document: source.document,
      domain: source.domain,
      source: text,
      target: references[0]?.[at] ?? '',
      references: references.slice(1).map((texts) => texts[at]),
      outputs: outputs.map((texts) => texts[at]),
    }));
  });
  if (unreferenced > 0 && unreferenced < documents.length)
    notes.add(`No reference is given for ${plural(unreferenced, 'document')}.`);
  const files = [...new Set(all.map(({ file }) => file))];
  return {
    format: all[0].format,
    files,
    languages,
    tags: [...new Set(all.flatMap(({ tag }) => tag ?? []))],
    systems,
    isFixed: translators.length === 0,
    segments: () => [segments],
  };
}

/** Two source files in different languages, as IWSLT has for its two directions: one serves as the reference. */
function withOneSource(
  versions: Version[],
  wanted: Languages | undefined,
  setHasSources: boolean,
): Version[] {
  const hasSource = versions.some(({ side }) => side === 'source');
  const candidates = versions.filter(({ side }) => side === (hasSource ? 'source' : 'reference'));
  const source = candidates.find(({ language }) => language === wanted?.source) ?? candidates[0];
  const rest = versions.filter(
    (version) => version !== source && (version.side !== 'source' || version.language !== source.language),
  );
  if (!source || (!hasSource && (setHasSources || rest.some(({ side }) => side === 'output')))) {
    const [{ file, document }] = versions;
    throw new InputError(
      `${file}: document “${document}” has no source text. ${setHasSources ? 'No document of the source has that id.' : 'Give the source file as well.'}`,
    );
  }
  return [
    source,
    ...rest.map((version): Version =>
      version.side === 'source' ? { ...version, side: 'reference' } : version,
    ),
  ];
}

/** A submission may say zh where the references say zh-CN. Only where varieties differ do the tags matter. */
function withOneSpelling(versions: Version[]): Version[] {
  const tags = [...new Set(versions.flatMap(({ tag }) => tag ?? []))];
  const spelling = cached((tag: string) => {
    const regional = tags.filter((other) => other.startsWith(`${baseLanguage(tag)}-`));
    return varietiesOf(regional).length === 1 ? regional[0] : tag;
  });
  return versions.map((version) => {
    const tag = version.tag ?? version.language;
    return { ...version, tag: tag && spelling(tag) };
  });
}

/** A part for each pair of languages. */
export function testSetParts(versions: Version[], { options, notes }: CorpusReading): CorpusPart[] {
  const sourceSets = new Set(versions.filter(({ side }) => side === 'source').map(({ set }) => set));
  // Submissions often misname their set, so only a name that a source has is trusted.
  const setOf = ({ set }: Version): string =>
    sourceSets.has(set) || sourceSets.size !== 1 ? set : [...sourceSets][0];
  const sourcesFirst = withOneSpelling(versions).toSorted(
    (a, b) => Number(b.side === 'source') - Number(a.side === 'source'),
  );
  const documents = groupBy(sourcesFirst, (version) => `${setOf(version)}\n${version.document}`).map(
    (group) => withOneSource(group, options.languages, sourceSets.has(setOf(group[0]))),
  );

  return groupBy(documents, ([source]) => source.tag ?? source.language ?? '').flatMap((sameSource) => {
    const targets = [
      ...new Set(
        sameSource.flatMap(([, ...others]) => others.flatMap(({ language, tag }) => tag ?? language ?? [])),
      ),
    ];
    return (targets.length > 0 ? targets : [undefined]).map((target) => {
      const languages = { source: sameSource[0][0].language, target: target && baseLanguage(target) };
      const chosen = sameSource
        .map(([source, ...others]) => [
          source,
          ...others.filter(({ language, tag }) => (tag ?? language ?? target) === target),
        ])
        .filter((group) => targets.length < 2 || group.length > 1);
      if (chosen.length === 0) throw new InputError(`No document is in ${pairName(languages)}.`);
      return partOf(chosen, languages, notes);
    });
  });
}
