/** The test data of an evaluation of outside files: stored already, or read from dropped files. */
import { collect } from '../base/collections';
import { fileError, InputError } from '../base/errors';
import type { ContrastiveSet } from '../corpus/contrastive';
import type { Document } from '../corpus/documents';
import { unpackFiles } from '../formats/archives';
import { commonName, wordsOf } from '../formats/file-names';
import { baseName, fileFromBlob, type InputFile } from '../formats/input-file';
import { readLines, unequalLengthsError } from '../formats/lines';
import { readContrastiveSets } from '../formats/read-contrastive';
import { readCorpus, type CarriedSystem } from '../formats/read-corpus';
import type { Library } from '../study/library';
import { readSet, readTestDocuments, type DataCard } from '../study/stored-data';
import type { ChosenFile } from './import-files';

export type LineRole = 'reference' | 'source' | 'documents' | 'domains' | 'ignore';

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
  return unpackFiles(files.map(({ name, blob }) => fileFromBlob(name, blob)));
}

const STRUCTURED = /\.(xml|sgml?|tmx|xlf|xliff|tsv|csv|xlsx|jsonl?)(\.gz)?$/i;

const ROLE_WORDS: [LineRole, RegExp][] = [
  ['source', /^(src|sources?)$/],
  ['reference', /^(ref|references?)\d*$/],
  ['documents', /^(docs?|docids?|documents?|ids|meta)$/],
  ['domains', /^domains?$/],
];

function guessRole(name: string): LineRole {
  const words = wordsOf(baseName(name));
  return ROLE_WORDS.find(([, pattern]) => words.some((word) => pattern.test(word)))?.[0] ?? 'reference';
}

function cardOf(name: string, files: readonly string[]): DataCard {
  return { name, synthetic: false, history: [`Read from ${files.map(baseName).join(', ')}.`] };
}

/** Every line is a sentence, as in sacreBLEU: a blank one is an empty reference, never a boundary. */
async function readPlainReferences(
  files: InputFile[],
  chosen: Record<string, LineRole> = {},
): Promise<TestData> {
  const roles = files.map(({ name }) => ({
    name,
    role: Object.hasOwn(chosen, name) ? chosen[name] : guessRole(name),
  }));
  const used = await Promise.all(
    roles.flatMap(({ name, role }, at) =>
      role === 'ignore' ? [] : readLines(files[at]).then((lines) => ({ name, role, lines })),
    ),
  );
  const [first, ...further] = used.filter(({ role }) => role === 'reference');
  if (!first) throw new InputError('Add a file of reference translations, or say which of these it is.');
  if (first.lines.length === 0)
    throw fileError(first.name, undefined, 'it is empty, so there is nothing to score.');
  for (const { name, lines } of used) {
    if (lines.length !== first.lines.length)
      throw unequalLengthsError(
        { name, lines: lines.length },
        { name: first.name, lines: first.lines.length },
      );
  }
  const [sources, ids, domains] = (['source', 'documents', 'domains'] as const).map((wanted) => {
    const found = used.filter(({ role }) => role === wanted);
    if (found.length > 1)
      throw new InputError(
        `Only one file can hold the ${wanted}: ${found.map(({ name }) => name).join(' or ')}.`,
      );
    return found.at(0)?.lines;
  });
  const names = used.map(({ name }) => name);
  const name = commonName(names);
  const documents: Document[] = [];
  first.lines.forEach((target, line) => {
    const id = ids?.[line].split('\t')[0].trim() ?? name;
    const domain = domains?.[line].split('\t')[0].trim();
    if (documents.at(-1)?.id !== id || documents.at(-1)?.domain !== domain)
      documents.push({ id, domain, pairs: [] });
    const references = further.length > 0 ? further.map(({ lines }) => lines[line]) : undefined;
    documents.at(-1)?.pairs.push({ source: sources?.[line] ?? '', target, references });
  });
  return { card: cardOf(name, names), notes: [], documents };
}

/** The role that each plain-text file is taken to have, for showing even when they cannot be read together. */
export async function guessRoles(request: TestDataRequest): Promise<{ name: string; role: LineRole }[]> {
  if (request.kind !== 'reference-files') return [];
  const files = await openChosen(request.files);
  return files.some(({ name }) => STRUCTURED.test(name))
    ? []
    : files.map(({ name }) => ({ name, role: guessRole(name) }));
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
      const set = sets.find(({ name }) => name === request.set) ?? sets[0];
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
      if (!files.some(({ name }) => STRUCTURED.test(name))) return readPlainReferences(files, request.roles);
      const corpus = await readCorpus(files);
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
