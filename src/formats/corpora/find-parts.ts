/** Recognises each file's format and hands it to its reader. */
import { isObject, readJson } from '../json';
import { MappingError } from '../reading';
import { setFormatOf } from '../sets/json-sets';
import { otherKind, type LeftOut, type Sniffed } from '../sniff';
import {
  delimitedTable,
  findDelimiter,
  jsonLinesTable,
  jsonListTable,
  workbookTables,
} from '../tables/open-table';
import type { Table } from '../tables/table';
import { rootName } from '../xml';
import { groupTextFiles, isIdFile } from './aligned-groups';
import { alignedTextPart } from './aligned-text';
import { bcontrastPart, isBcontrast } from './bcontrast';
import { diablaPart, isDiabla } from './diabla';
import { DOCUMENT_SEPARATORS } from './markers';
import type { CorpusPart, CorpusReading } from './part';
import { isSgmRoot, readSgm } from './sgm';
import { tablePart } from './table-corpus';
import { testSetParts, type Version } from './test-sets';
import { tmxPart } from './tmx';
import { readWmtXml } from './wmt-xml';
import { xliffParts } from './xliff';

const NEEDS_ALIGNMENT =
  'Its sentences are not paired with translations, so it must be aligned first (segue align).';

export async function findParts(
  files: Sniffed[],
  reading: CorpusReading,
  leftOut: LeftOut,
): Promise<CorpusPart[]> {
  const { options, notes } = reading;
  const parts: CorpusPart[] = [];
  const versions: Version[][] = [];
  const texts: Sniffed[] = [];

  async function addTable(sniffed: Sniffed, table: Table): Promise<void> {
    if (table.columns.includes('candidates'))
      throw otherKind(table, 'it is a contrastive set, not a corpus.');
    try {
      parts.push(await tablePart(table, reading));
    } catch (error) {
      if (!(error instanceof MappingError) || !sniffed.file.found) throw error;
      leftOut.add([sniffed], error);
    }
  }

  async function addXml({ file, head }: Sniffed): Promise<void> {
    const root = rootName(head);
    if (root === 'tmx') parts.push(await tmxPart(file, reading));
    else if (root === 'xliff') parts.push(...(await xliffParts(file, reading)));
    else if (root === 'dataset') versions.push(await readWmtXml(file));
    else if (isSgmRoot(root)) versions.push(await readSgm(file));
    else if (root === 'cesdoc') throw otherKind(file, `it is a CES document. ${NEEDS_ALIGNMENT}`);
    else
      throw otherKind(
        file,
        `Segue reads no XML that starts with <${root}>. It reads TMX, XLIFF, and WMT and IWSLT test sets.`,
      );
  }

  async function addJson(sniffed: Sniffed): Promise<void> {
    const value = await readJson(sniffed.file);
    const setFormat = setFormatOf(value);
    if (setFormat) throw otherKind(sniffed, `it is a contrastive set (${setFormat}), not a corpus.`);
    if (isObject(value) && 'chapters' in value)
      throw otherKind(sniffed, `it is a book in one language. ${NEEDS_ALIGNMENT}`);
    if (isDiabla(value)) parts.push(diablaPart(sniffed.name, value, reading));
    else if (isBcontrast(value)) parts.push(bcontrastPart(sniffed.name, value, reading));
    else await addTable(sniffed, await jsonListTable(sniffed.name, value));
  }

  async function addText(sniffed: Sniffed): Promise<void> {
    if (sniffed.head.slice(0, 5).some((line) => /^[\d:.,]{8,} --> \d/.test(line)))
      throw otherKind(sniffed, `it holds subtitles. ${NEEDS_ALIGNMENT}`);
    const isAlone = files.length === 1;
    const separators = isAlone || !options.separator ? DOCUMENT_SEPARATORS : [options.separator];
    const isPlain =
      separators.some((mark) => sniffed.head[0]?.includes(mark)) || (!isAlone && isIdFile(sniffed));
    const delimiter = options.delimiter ?? (isPlain ? undefined : findDelimiter(sniffed, isAlone));
    if (delimiter) await addTable(sniffed, await delimitedTable(sniffed, delimiter, options, notes));
    else texts.push(sniffed);
  }

  for (const sniffed of files)
    await leftOut.attempt(sniffed.file, async () => {
      if (sniffed.kind === 'xml') await addXml(sniffed);
      else if (sniffed.kind === 'json') await addJson(sniffed);
      else if (sniffed.kind === 'jsonl') await addTable(sniffed, await jsonLinesTable(sniffed));
      else if (sniffed.kind === 'text') await addText(sniffed);
      else for (const table of await workbookTables(sniffed, options, notes)) await addTable(sniffed, table);
    });

  parts.push(...testSetParts(versions.flat(), reading));
  const hasDialogues = parts.some(({ format }) => format === 'DiaBLa');
  for (const group of await groupTextFiles(texts, reading, parts.length > 0, leftOut)) {
    // DiaBLa's flat files repeat its dialogues.
    if (hasDialogues && group.filter) leftOut.add([...group.files, group.filter]);
    else parts.push(alignedTextPart(group, reading));
  }
  return parts;
}
