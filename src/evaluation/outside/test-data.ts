/** The test data of an evaluation of outside files: stored already, or read from dropped files. */
import { collect } from '../../base/collections';
import { InputError } from '../../base/errors';
import type { ContrastiveSet } from '../../corpus/contrastive';
import type { Document } from '../../corpus/documents';
import { unpackFiles } from '../../formats/archives';
import { detectKind } from '../../formats/detect-kind';
import { commonName } from '../../formats/file-names';
import { baseName, fileFromBlob, type InputFile } from '../../formats/input-file';
import { readLines, unequalLengthsError } from '../../formats/lines';
import { readContrastiveSets } from '../../formats/read-contrastive';
import { readCorpus, type CarriedSystem } from '../../formats/read-corpus';
import { inDocumentOrder, labelsIn, readReferences } from '../../formats/read-translations';
import { LeftOut, sniffFiles, type Sniffed } from '../../formats/sniff';
import type { Library } from '../../library/library';
import { readSet, readTestDocuments, type DataCard } from '../../library/stored/data';
import type { ChosenFile } from '../../library/import/files';
import { guessLineRoles, isLineFile, systemOf, type LineFile, type LineRole } from './line-roles';

export type TestDataRequest =
  | { kind: 'corpus' | 'set'; id: string }
  | { kind: 'reference-files'; files: ChosenFile[]; roles?: Record<string, LineRole> }
  | { kind: 'set-files'; files: ChosenFile[]; set?: string };

export type TestData = {
  /** It has an id once it is stored. */
  card: DataCard;
  notes: string[];
  /** Every set that the files hold. */
  setNames?: string[];
  /** Translations that came with the references, as in WMT XML. */
  carried?: CarriedSystem[];
} & ({ documents: Document[]; set?: undefined } | { set: ContrastiveSet; documents?: undefined });

export function openChosen(files: readonly ChosenFile[]): Promise<InputFile[]> {
  return unpackFiles(
    files.map(({ name, blob }) => ({ ...fileFromBlob(name, blob), found: name.includes('/') })),
  );
}

/** Undefined where some file is a whole test set, whose parts need no roles. */
async function lineFilesAmong(files: readonly InputFile[]): Promise<Sniffed[] | undefined> {
  const sniffed = await sniffFiles(files, {}, new Set(), new LeftOut());
  return sniffed.every(isLineFile) ? sniffed : undefined;
}

function cardOf(name: string, files: readonly string[]): DataCard {
  return { name, synthetic: false, history: [`Read from ${files.map(baseName).join(', ')}.`] };
}

async function readLineFiles(files: Sniffed[], chosen: Record<string, LineRole> = {}): Promise<TestData> {
  const used = (await guessLineRoles(files))
    .map(({ name, role }, at) => ({
      file: files[at].file,
      role: Object.hasOwn(chosen, name) ? chosen[name] : role,
    }))
    .filter(({ role }) => role !== 'ignore');
  const having = (wanted: LineRole): InputFile[] =>
    used.flatMap(({ file, role }) => (role === wanted ? file : []));
  const [main, ...further] = having('reference');
  if (!main) throw new InputError('Add a file of reference translations, or say which of these it is.');
  const first = await readReferences(main);

  function inStep<Line>({ name }: InputFile, lines: Line[]): Line[] {
    if (lines.length === first.references.length) return lines;
    throw unequalLengthsError(
      { name, lines: lines.length },
      { name: main.name, lines: first.references.length },
    );
  }
  async function only(role: LineRole): Promise<string[] | undefined> {
    const [file, other] = having(role);
    if (other) throw new InputError(`Only one file can hold the ${role}: ${file.name} or ${other.name}.`);
    return file && inStep(file, await readLines(file));
  }
  const [sources, idLines, domainLines] = [
    await only('source'),
    await only('documents'),
    await only('domains'),
  ];
  const ids = idLines ? labelsIn(idLines, 'documents') : first.documents;
  // A file of ids in which they are not the first column has the domains there.
  const labelled = domainLines ?? (idLines?.[0].startsWith(ids?.[0] ?? '') ? undefined : idLines);
  const domains = labelled ? labelsIn(labelled, 'domains') : first.domains;
  const others: string[][][] = [];
  for (const file of further) {
    const { references, documents } = await readReferences(file);
    others.push(inDocumentOrder(inStep(file, references), documents, first.documents));
  }
  const carried: CarriedSystem[] = [];
  for (const file of having('system'))
    carried.push({ name: systemOf(file.name), translations: inStep(file, await readLines(file)) });

  const names = used.map(({ file }) => file.name);
  const name = commonName(names);
  const documents: Document[] = [];
  first.references.forEach(([target, ...rest], line) => {
    const [id, domain] = [ids?.[line] ?? name, domains?.[line]];
    if (documents.at(-1)?.id !== id || documents.at(-1)?.domain !== domain)
      documents.push({ id, domain, pairs: [] });
    const references = [...rest, ...others.flatMap((lines) => lines[line])];
    documents
      .at(-1)
      ?.pairs.push({ source: sources?.[line] ?? '', target, ...(references.length > 0 && { references }) });
  });
  return { card: cardOf(name, names), notes: [], documents, carried };
}

export interface FirstLook {
  /** Of line-aligned files. */
  roles: LineFile[];
  /** They were given as references, but look like a contrastive set. */
  seemsSet: boolean;
}

/** What can be said of dropped references even when they cannot be read together. */
export async function lookAt(request: TestDataRequest): Promise<FirstLook> {
  if (request.kind !== 'reference-files') return { roles: [], seemsSet: false };
  const files = await openChosen(request.files);
  const roles = await guessLineRoles((await lineFilesAmong(files)) ?? []);
  const sets = (await detectKind(files)) === 'sets' ? await readContrastiveSets(files).catch(() => []) : [];
  return { roles, seemsSet: sets.length > 0 };
}

export async function readTestData(library: Library, request: TestDataRequest): Promise<TestData> {
  switch (request.kind) {
    case 'corpus': {
      const card = await library.get('corpora', request.id);
      if (!card.hasReferences)
        throw new InputError(`${card.name} has no reference translations to score against.`);
      const notes = card.splits ? ['Only its test split is used.'] : [];
      return { card, notes, documents: await readTestDocuments(library, request.id) };
    }
    case 'set':
      return {
        card: await library.get('sets', request.id),
        notes: [],
        set: await readSet(library, request.id),
      };
    case 'set-files': {
      const sets = await readContrastiveSets(await openChosen(request.files));
      const set =
        sets.find(({ name }) => name === request.set) ??
        sets.toSorted((a, b) => b.items.length - a.items.length)[0];
      const card = { ...cardOf(set.name, set.files), languages: set.languages };
      return {
        card,
        notes: [`Read as ${set.format}.`, ...set.notes],
        setNames: sets.map(({ name }) => name),
        set,
      };
    }
    case 'reference-files': {
      const files = await openChosen(request.files);
      const lineFiles = await lineFilesAmong(files);
      if (lineFiles) return readLineFiles(lineFiles, request.roles);
      // A system translated each row as it was written.
      const corpus = await readCorpus(files, { direction: 'as-written' });
      // All of it is test data here, whatever splits the files mark.
      const documents = (await collect(corpus.documents)).map(({ split, ...document }) => document);
      if (!documents.some(({ pairs }) => pairs.some(({ target }) => target !== '')))
        throw new InputError(`${corpus.name} has no reference translations to score against.`);
      const card = { ...cardOf(corpus.name, corpus.files), languages: corpus.languages };
      return {
        card,
        notes: [`Read as ${corpus.format}.`, ...corpus.notes],
        carried: await corpus.readSystems(),
        documents,
      };
    }
  }
}
