/** One file of references or of systems' translations: a sentence a line, or a test set in XML, SGM or a table. */
import { collect } from '../base/collections';
import { fileError } from '../base/errors';
import { domainsOf } from '../corpus/domains';
import { idColumn } from './corpora/aligned-groups';
import { oneLine } from './corpora/assemble';
import { isSgmRoot, readSgm } from './corpora/sgm';
import { testSetParts, type Version } from './corpora/test-sets';
import { readWmtXml } from './corpora/wmt-xml';
import type { InputFile } from './input-file';
import { readLines } from './lines';
import { readCorpus, type CarriedSystem } from './read-corpus';
import { MappingError } from './reading';
import { sniff, type Sniffed } from './sniff';
import { isHeader } from './tables/column-names';
import { regularity, splitQuoted } from './tables/delimited';
import { TITLE_ROWS } from './tables/grid';
import { findDelimiter } from './tables/open-table';
import { rootName } from './xml';

/** Each list has an entry for every sentence. */
export interface ReferenceText {
  /** [sentence][reference] */
  references: string[][];
  documents?: string[];
  domains?: string[];
}

export type SystemText = CarriedSystem & Pick<ReferenceText, 'documents'>;

interface TestSetText extends ReferenceText {
  systems: CarriedSystem[];
}

/** False for a sentence a line, however many commas or tabs the sentences have. */
export function isStructured(sniffed: Sniffed): boolean {
  if (sniffed.kind !== 'text') return sniffed.kind !== 'xml' || rootName(sniffed.head) !== '';
  const delimiter = findDelimiter(sniffed, false);
  if (delimiter === undefined) return false;
  const { name, head } = sniffed;
  return (
    (/\.(csv|tsv)$/i.test(name) || regularity(head.filter(Boolean), delimiter).share > 0.9) &&
    head.slice(0, TITLE_ROWS).some((line) => isHeader(splitQuoted(line, delimiter).cells))
  );
}

/** SGM keeps each side in a file of its own, so a blank source stands in. A lone source counts as a reference. */
function withSources(versions: Version[]): Version[] {
  const sources = versions.filter(({ side }) => side === 'source');
  if (sources.length > 0 && sources.length < versions.length) return versions;
  const documents = new Map(versions.map((version) => [version.document, version]));
  return [
    ...[...documents.values()].map((version): Version => ({ ...version, side: 'source', language: '?' })),
    ...versions.map((version): Version =>
      version.side === 'source' ? { ...version, side: 'reference' } : version,
    ),
  ];
}

async function readTestSet(file: InputFile, versions: Version[]): Promise<TestSetText> {
  const parts = testSetParts(withSources(versions), { options: {}, notes: new Set() });
  if (parts.length !== 1)
    throw fileError(
      file.name,
      undefined,
      parts.length ? 'it holds several pairs of languages.' : 'it is empty.',
    );
  const [{ segments: read, systems = [] }] = parts;
  const segments = (await collect(read())).flat();
  return {
    references: segments.map(({ target, references = [] }) => [target, ...references].map(oneLine)),
    documents: segments.map(({ document }) => String(document)),
    domains: segments.map(({ domain = 'no domain' }) => domain),
    systems: systems.map((name, at) => ({
      name,
      translations: segments.map(({ outputs }) => oneLine(outputs?.[at] ?? '')),
    })),
  };
}

async function readStructured({ file, kind, head }: Sniffed): Promise<TestSetText> {
  const root = kind === 'xml' ? rootName(head) : '';
  if (root === 'dataset') return readTestSet(file, await readWmtXml(file));
  if (isSgmRoot(root)) return readTestSet(file, await readSgm(file));
  // A system translated each row as it was written.
  const corpus = await readCorpus([file], { direction: 'as-written' }).catch((error: unknown) => {
    if (!(error instanceof MappingError)) throw error;
    const advice = 'Name its columns source, reference and hypothesis, or give a sentence a line.';
    throw fileError(file.name, undefined, `it is not clear which column holds what. ${advice}`);
  });
  const documents = await collect(corpus.documents);
  return {
    references: documents.flatMap(({ pairs }) =>
      pairs.map(({ target, references = [] }) => [target, ...references]),
    ),
    domains: domainsOf(documents, corpus.languages),
    systems: await corpus.readSystems(),
  };
}

async function readAny(file: InputFile): Promise<TestSetText> {
  const sniffed = await sniff(file, new Set());
  if (!isStructured(sniffed))
    return { references: (await readLines(file)).map((line) => [line]), systems: [] };
  const text = await readStructured(sniffed);
  if (text.references.some(([first]) => first !== '')) return text;
  if (text.systems.length === 0) throw fileError(file.name, undefined, 'it holds no translations.');
  return { ...text, references: [] };
}

/** Every line is a sentence, as in sacreBLEU: a blank one is an empty reference, never a boundary. */
export async function readReferences(file: InputFile): Promise<ReferenceText> {
  const { references, documents, domains, systems } = await readAny(file);
  if (references.length === 0) {
    const cause = systems.length > 0 ? 'it holds no references' : 'it is empty';
    throw fileError(file.name, undefined, `${cause}, so there is nothing to score against.`);
  }
  return { references, documents, domains: new Set(domains).size > 1 ? domains : undefined };
}

/** The systems that the file names, or else its translations as those of one system without a name. */
export async function readSystemTexts(file: InputFile): Promise<SystemText[]> {
  const { references, documents, systems } = await readAny(file);
  const all = systems.length > 0 ? systems : [{ name: '', translations: references.map(([first]) => first) }];
  return all.map((system) => ({ ...system, documents }));
}

/** Submissions list documents in any order. Where they are the wanted ones, their lines take the wanted order. */
export function inDocumentOrder<Line>(
  lines: Line[],
  own: readonly string[] | undefined,
  wanted: readonly string[] | undefined,
): Line[] {
  if (!own || own.length !== wanted?.length) return lines;
  const places = new Map(own.map((id): [string, number[]] => [id, []]));
  for (let at = own.length - 1; at >= 0; at--) places.get(own[at])?.push(at);
  const order = wanted.flatMap((id) => places.get(id)?.pop() ?? []);
  return order.length === lines.length ? order.map((at) => lines[at]) : lines;
}

/** The label on each line of a file of document ids or domains. WMT's `.docs` files have both, the domain first. */
export function labelsIn(lines: readonly string[], kind: 'documents' | 'domains'): string[] {
  const column = kind === 'documents' ? idColumn(lines) : 0;
  return lines.map((line) => line.split('\t')[column]?.trim() ?? '');
}
