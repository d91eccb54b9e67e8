/** One file of references or of systems' translations: a sentence a line, or a test set in XML, SGM or a table. */
import { collect } from '../base/collections';
import { fileError } from '../base/errors';
import type { Document, Languages, SentencePair } from '../corpus/documents';
import { baseLanguage } from '../text/language';
import { idColumn } from './corpora/aligned-groups';
import { oneLine } from './corpora/assemble';
import { isSgmRoot, readSgm } from './corpora/sgm';
import { testSetParts, type Version } from './corpora/test-sets';
import { readWmtXml } from './corpora/wmt-xml';
import { stemOf } from './file-names';
import type { InputFile } from './input-file';
import { completePair } from './languages';
import { countFilledLines, readLines } from './lines';
import type { CorpusOptions } from './reading';
import { isIdName, plainId } from './row-ids';
import { sniff, type Sniffed } from './sniff';
import { isHeader, readColumnName } from './tables/column-names';
import { regularity, splitQuoted } from './tables/delimited';
import { TITLE_ROWS } from './tables/grid';
import { findDelimiter } from './tables/open-table';
import { readTranslationTable, type Translations } from './translation-table';
import { rootName } from './xml';

/** "Right" and "Good" head a contrastive set's column, but here they are likelier to be sentences. */
const namesTranslations = (cell: string): boolean =>
  /^(target|output)$/.test(readColumnName(cell).role ?? '') && !/right|good|correct|[.!?]/i.test(cell);

/** How to read a table in which only one heading is known, such as `id` or `reference`: a corpus needs two. */
function headedLoosely({ name, kind, head }: Sniffed): CorpusOptions | undefined {
  const lines = kind === 'text' ? head.filter((line) => line.trim() !== '') : [];
  const isNamedTable = /\.(csv|tsv)$/i.test(name);
  const isKnown = (cell: string): boolean => isIdName(cell) || namesTranslations(cell);
  const delimiter = ['\t', ';', ','].find((mark) => {
    const rows = lines.slice(0, TITLE_ROWS).map((line) => splitQuoted(line, mark).cells.filter(Boolean));
    const cells = rows.find((row) => row.length > 1) ?? [];
    // Prose has a space after its commas, and ends in a mark.
    const isName = (cell: string): boolean =>
      cell.length < 40 && !/[!?]|\p{L}{4}\.$/u.test(cell) && (isNamedTable || !cell.startsWith(' '));
    return (
      cells.some(isKnown) && cells.every(isName) && (isNamedTable || regularity(lines, mark).share > 0.9)
    );
  });
  return delimiter === undefined ? undefined : { delimiter, header: true };
}

function hasKnownHeader(sniffed: Sniffed): boolean {
  const delimiter = findDelimiter(sniffed, false);
  if (delimiter === undefined) return false;
  const { name, head } = sniffed;
  return (
    (/\.(csv|tsv)$/i.test(name) || regularity(head.filter(Boolean), delimiter).share > 0.9) &&
    head.slice(0, TITLE_ROWS).some((line) => isHeader(splitQuoted(line, delimiter).cells))
  );
}

/** False for a sentence a line, however many commas or tabs the sentences have. */
export function isStructured(sniffed: Sniffed): boolean {
  if (sniffed.kind !== 'text') return sniffed.kind !== 'xml' || rootName(sniffed.head) !== '';
  return hasKnownHeader(sniffed) || headedLoosely(sniffed) !== undefined;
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

async function readTestSet(file: InputFile, versions: Version[], wanted?: Languages): Promise<Translations> {
  const all = testSetParts(withSources(versions), { options: {}, notes: new Set() });
  const parts = all.filter(
    ({ languages }) =>
      all.length === 1 || baseLanguage(languages.target ?? '') === baseLanguage(wanted?.target ?? '?'),
  );
  if (parts.length !== 1) {
    const several = 'it holds several pairs of languages. Choose one (on the command line, with --langs).';
    throw fileError(file.name, undefined, all.length > 0 ? several : 'it is empty.');
  }
  const [{ segments: read, systems = [], languages, format }] = parts;
  const segments = (await collect(read())).flat();
  const hasSources = languages.source !== '?';
  const documents: Document[] = [];
  for (const { document, domain, source, target, references = [] } of segments) {
    if (documents.at(-1)?.id !== String(document))
      documents.push({ id: String(document), domain, pairs: [] });
    documents.at(-1)?.pairs.push({
      source: hasSources ? oneLine(source) : '',
      target: oneLine(target),
      ...(references.length > 0 && { references: references.map(oneLine) }),
    });
  }
  return {
    documents,
    namesDocuments: true,
    systems: systems.map((name, at) => ({
      name,
      translations: segments.map(({ outputs }) => oneLine(outputs?.[at] ?? '')),
    })),
    otherTexts: [],
    languages: hasSources ? completePair(languages) : undefined,
    read: { name: stemOf(file.name), files: [file.name], format, notes: new Set() },
  };
}

const NUMBERED = /^(\d+)\t([^\t]*)$/;

/** A spreadsheet's single column is lines too, once its heading and quotes are off; so are numbered lines. */
function pairsOfLines(name: string, lines: string[]): SentencePair[] {
  const filled = lines.slice(0, countFilledLines(lines));
  const numbered = filled.map((line) => NUMBERED.exec(line)).filter((match) => match !== null);
  if (filled.length > 1 && new Set(numbered.map(([, id]) => id)).size === filled.length)
    return numbered.map(([, id, target]) => ({ id: plainId(id), source: '', target }));
  if (!/\.(csv|tsv)$/i.test(name)) return lines.map((target) => ({ source: '', target }));
  const heading = lines
    .slice(0, TITLE_ROWS)
    .findIndex((line) => namesTranslations(line.replace(/[",;\t]/g, '')));
  const padding = /[,;\t]*$/.exec(lines[heading] ?? '')?.[0] ?? '';
  return lines.slice(heading + 1).map((line) => {
    const cell = line.endsWith(padding) ? line.slice(0, line.length - padding.length) : line;
    return { source: '', target: /^"([^"]|"")*"$/.test(cell) ? splitQuoted(cell, ',').cells[0] : cell };
  });
}

/** In a plain file every line is a sentence, as in sacreBLEU: a blank one is an empty sentence, never a boundary. */
export async function readTranslations(file: InputFile, languages?: Languages): Promise<Translations> {
  const sniffed = await sniff(file);
  if (!isStructured(sniffed)) {
    const pairs = pairsOfLines(file.name, await readLines(file));
    return {
      documents: [{ id: stemOf(file.name), pairs }],
      namesDocuments: false,
      systems: [],
      otherTexts: [],
    };
  }
  const root = sniffed.kind === 'xml' ? rootName(sniffed.head) : '';
  if (root === 'dataset') return readTestSet(file, await readWmtXml(file), languages);
  if (isSgmRoot(root)) return readTestSet(file, await readSgm(file), languages);
  return readTranslationTable([file], { ...(!hasKnownHeader(sniffed) && headedLoosely(sniffed)), languages });
}

/** The label on each line of a file of document ids or domains. WMT's `.docs` files have both, the domain first. */
export function labelsIn(lines: readonly string[], kind: 'documents' | 'domains'): string[] {
  const column = kind === 'documents' ? idColumn(lines) : 0;
  return lines.map((line) => line.split('\t')[column]?.trim() ?? '');
}
