/** The test data of an evaluation of outside files: stored already, or read from dropped files. */
import { InputError } from '../../base/errors';
import { unpackFiles } from '../../formats/archives';
import { detectKind } from '../../formats/detect-kind';
import { commonName } from '../../formats/file-names';
import { fileFromBlob, type InputFile } from '../../formats/input-file';
import { readContrastiveSets } from '../../formats/read-contrastive';
import { LeftOut, sniffFiles, type Sniffed } from '../../formats/sniff';
import { readTranslationTable } from '../../formats/translation-table';
import type { Library } from '../../library/library';
import { readSet, readTestDocuments } from '../../library/stored/data';
import type { ChosenFile } from '../../library/import/files';
import { guessLineRoles, isLineFile, systemOf, type LineFile, type LineRole } from './line-roles';
import { cardOf, readReferences, referencesIn, type References } from './references';
import { readTranslationsFor, type TestData } from './systems';

export type TestDataRequest =
  | { kind: 'corpus' | 'set'; id: string }
  | { kind: 'reference-files'; files: ChosenFile[]; roles?: Record<string, LineRole>; swapped?: boolean }
  | { kind: 'set-files'; files: ChosenFile[]; set?: string };

export function openChosen(files: readonly ChosenFile[]): Promise<InputFile[]> {
  return unpackFiles(
    files.map(({ name, blob }) => ({ ...fileFromBlob(name, blob), found: name.includes('/') })),
  );
}

/** Undefined where some file is a whole test set, whose parts need no roles. */
async function lineFilesAmong(files: readonly InputFile[]): Promise<Sniffed[] | undefined> {
  const sniffed = await sniffFiles(files, {}, new LeftOut());
  return sniffed.every(isLineFile) ? sniffed : undefined;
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
  const references = having('reference');
  if (references.length === 0)
    throw new InputError('Add a file of reference translations, or say which of these it is.');
  const [source, documents, domains] = (['source', 'documents', 'domains'] as const).map((role) => {
    const [file, other] = having(role);
    if (other) throw new InputError(`Only one file can hold the ${role}: ${file.name} or ${other.name}.`);
    return file;
  });
  const data = await readReferences({ references, source, documents, domains });
  const names = used.map(({ file }) => file.name);
  data.card = cardOf(commonName(names), names);
  for (const file of having('system')) {
    const [{ translations }] = await readTranslationsFor(data, file);
    data.carried.push({ name: systemOf(file.name), translations });
  }
  return data;
}

function swapped({ card, notes, documents }: References): References {
  const { languages } = card;
  return {
    card: { ...card, languages: languages && { source: languages.target, target: languages.source } },
    notes: [...notes, 'Its source and references are swapped.'],
    documents: documents.map((document) => ({
      ...document,
      pairs: document.pairs.map(({ source, target, references, ...pair }) => ({
        ...pair,
        source: target,
        target: source,
      })),
    })),
    carried: [],
  };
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
      const data =
        files.length === 1
          ? await readReferences({ references: files })
          : await referencesIn(
              commonName(files.map(({ name }) => name)),
              await readTranslationTable(files, {}),
            );
      return request.swapped ? swapped(data) : data;
    }
  }
}
