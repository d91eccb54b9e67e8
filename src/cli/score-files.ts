/** The files of `segue score`, brought into step with the first file of references. */
import { fileError } from '../base/errors';
import { readLines, unequalLengthsError } from '../formats/lines';
import { inDocumentOrder, labelsIn, readReferences, readSystemTexts } from '../formats/read-translations';
import type { TestData } from '../metrics/quality';
import { openFile } from './input-files';

export interface ScoreFiles {
  hyp: string[];
  ref: string[];
  baseline?: string;
  documents?: string;
  domains?: string;
}

/** `names` has one for each system, of which the baseline is the first. */
export async function readScoreFiles(
  paths: ScoreFiles,
): Promise<TestData & { names: string[]; domains?: string[] }> {
  const [main, ...further] = paths.ref;
  const first = await readReferences(await openFile(main));
  const { references } = first;
  function inStep<Line>(name: string, lines: Line[], documents?: string[]): Line[] {
    if (lines.length === references.length) return inDocumentOrder(lines, documents, first.documents);
    throw unequalLengthsError({ name, lines: lines.length }, { name: main, lines: references.length });
  }
  async function labels(kind: 'documents' | 'domains'): Promise<string[] | undefined> {
    const path = paths[kind];
    return path === undefined
      ? undefined
      : labelsIn(inStep(path, await readLines(await openFile(path))), kind);
  }

  for (const path of further) {
    const other = await readReferences(await openFile(path));
    inStep(path, other.references, other.documents).forEach((texts, at) => references[at].push(...texts));
  }
  const names: string[] = [];
  const systems: string[][] = [];
  for (const path of paths.baseline === undefined ? paths.hyp : [paths.baseline, ...paths.hyp]) {
    const texts = await readSystemTexts(await openFile(path));
    if (path === paths.baseline && names.length === 0 && texts.length > 1)
      throw fileError(path, undefined, `it holds ${texts.length} systems, and a baseline is one.`);
    for (const { name, translations, documents } of texts) {
      names.push(texts.length > 1 ? name : path);
      systems.push(inStep(path, translations, documents));
    }
  }
  const domains = (await labels('domains')) ?? first.domains;
  return { names, systems, references, documents: await labels('documents'), domains };
}
