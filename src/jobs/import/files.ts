/** Files chosen on the page: a preview of what they hold, and then their import. */
import { InputError } from '../../base/errors';
import { newId } from '../../base/hash';
import { countCandidates, type ContrastiveItem } from '../../corpus/contrastive';
import type { Document, Languages } from '../../corpus/documents';
import { detectKind, type DataKind } from '../../formats/detect-kind';
import { splitInName } from '../../formats/file-names';
import { baseName, fileFromBlob, type InputFile } from '../../formats/input-file';
import { readContrastiveSets } from '../../formats/read-contrastive';
import { readCorpus, type ReadCorpus } from '../../formats/read-corpus';
import {
  MappingError,
  type CorpusOptions,
  type Field,
  type SetOptions,
  type Understanding,
} from '../../formats/reading';
import { listed } from '../../formats/wording';
import type { Library } from '../../study/library';
import type { Collection, CorpusRecord, EvaluationRecord } from '../../study/records';
import { saveCorpus, saveSet } from '../../study/stored/data';
import { saveSystem } from '../../study/stored/outputs';
import type { CorpusRow } from './browse';

export interface ChosenFile {
  /** With its folders, if it came in one. */
  name: string;
  blob: Blob;
}

export interface ImportRequest {
  files: ChosenFile[];
  /** Told from the files where it is absent. */
  kind?: DataKind;
  options: CorpusOptions & SetOptions;
}

interface Previewed {
  name: string;
  format: string;
  files: string[];
  languages?: Languages;
  notes: string[];
}

export interface CorpusPreview extends Previewed {
  documents: number;
  pairs: number;
  /** False for a large corpus, of which only the start was read and counted. */
  isWhole: boolean;
  rows: CorpusRow[];
  systems: string[];
  /** Its files are named for train and for dev or test. */
  hasNamedSplits: boolean;
}

export interface SetPreview extends Previewed {
  items: number;
  candidates: number;
  sample: ContrastiveItem[];
}

export interface ImportPreview {
  kind: DataKind;
  fields: Field[];
  /** Why the files cannot be read as they are. */
  problem?: string;
  corpus?: CorpusPreview;
  sets?: SetPreview[];
}

export interface ImportChoices {
  /** Replaces the name of a corpus, or of a single set. */
  name?: string;
  /** The places, in the preview's list, of sets not to import. */
  skippedSets?: number[];
}

export interface ImportProgress {
  fraction: number;
  pairs: number;
}

export interface Imported {
  corpusId?: string;
  setIds: string[];
  /** Where the files carried systems' translations. */
  evaluationId?: string;
}

const PREVIEW = { pairs: 200_000, rows: 8, rowsOfDocument: 4, items: 2 };
const PAIRS_PER_REPORT = 10_000;

/** Each read stops if the work is cancelled, and is counted. */
function inputFiles(
  files: ChosenFile[],
  signal?: AbortSignal,
  onBytes?: (count: number) => void,
): InputFile[] {
  return files.map(({ name, blob }) => {
    const file = fileFromBlob(name, blob);
    async function* slice(start: number, end: number): AsyncGenerator<Uint8Array> {
      for await (const chunk of file.slice?.(start, end) ?? []) {
        signal?.throwIfAborted();
        onBytes?.(chunk.length);
        yield chunk;
      }
    }
    // A file chooser lists files in its own order, so even loose files have none that means anything.
    return { ...file, found: files.length > 1, slice, open: () => slice(0, blob.size) };
  });
}

async function previewCorpus(corpus: ReadCorpus): Promise<CorpusPreview> {
  const rows: CorpusRow[] = [];
  let [documents, pairs, isWhole] = [0, 0, true];
  for await (const document of corpus.documents) {
    if (!(isWhole = pairs < PREVIEW.pairs)) break;
    const shown = document.pairs.slice(0, Math.min(PREVIEW.rowsOfDocument, PREVIEW.rows - rows.length));
    rows.push(
      ...shown.map((pair, index) => ({
        ...pair,
        number: pairs + index + 1,
        opens: index === 0 ? { ...document, pairs: document.pairs.length } : undefined,
      })),
    );
    documents += 1;
    pairs += document.pairs.length;
  }
  const { name, format, files, languages, notes, systemNames: systems } = corpus;
  const splits = new Set(files.map(splitInName));
  const hasNamedSplits = splits.has('train') && splits.size > 1 && !splits.has(undefined);
  return {
    name,
    format,
    files,
    languages,
    notes: [...notes],
    documents,
    pairs,
    isWhole,
    rows,
    systems,
    hasNamedSplits,
  };
}

export async function previewImport(request: ImportRequest, signal?: AbortSignal): Promise<ImportPreview> {
  const files = inputFiles(request.files, signal);
  let kind = request.kind;
  let fields: Field[] = [];
  try {
    kind ??= await detectKind(files);
    if (kind === 'corpus') {
      const corpus = await readCorpus(files, request.options);
      fields = corpus.fields;
      return { kind, fields, corpus: await previewCorpus(corpus) };
    }
    const found = await readContrastiveSets(files, request.options);
    const sets = found.map(({ name, format, files, languages, notes, items }) => ({
      ...{ name, format, files, languages, notes: [...notes] },
      items: items.length,
      candidates: countCandidates(items),
      sample: items.slice(0, PREVIEW.items),
    }));
    return { kind, fields: found.length === 1 ? found[0].fields : [], sets };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return {
      kind: kind ?? 'corpus',
      problem: error.message,
      fields: error instanceof MappingError ? error.fields : fields,
    };
  }
}

function origin({ files, format }: Understanding): string {
  return `Imported from ${listed(files.map(baseName), 4)} (${format}).`;
}

/** The records stored so far, to be removed again if a later one fails. */
type Stored = [Collection, string][];

async function saveSystems(
  library: Library,
  corpus: ReadCorpus,
  { id, name }: CorpusRecord,
  stored: Stored,
): Promise<string> {
  let evaluation: EvaluationRecord = {
    id: newId(),
    name,
    createdAt: Date.now(),
    corpusId: id,
    setIds: [],
    systems: [],
  };
  stored.push(['evaluations', evaluation.id]);
  for (const { name, translations } of await corpus.readSystems()) {
    const system = {
      id: newId(),
      name,
      origin: { kind: 'files' as const, files: corpus.files.map(baseName) },
    };
    evaluation = await saveSystem(library, evaluation, system, { corpus: { translations }, sets: {} });
  }
  return evaluation.id;
}

export async function importFiles(
  library: Library,
  request: ImportRequest & ImportChoices,
  onProgress?: (progress: ImportProgress) => void,
  signal?: AbortSignal,
): Promise<Imported> {
  const size = request.files.reduce((total, { blob }) => total + blob.size, 0);
  let bytes = 0;
  const files = inputFiles(request.files, signal, (count) => (bytes += count));
  const chosenName = request.name?.trim();
  const stored: Stored = [];

  async function importCorpus(): Promise<Imported> {
    const corpus = await readCorpus(files, request.options);
    const history = [origin(corpus)];
    async function* documents(): AsyncGenerator<Document> {
      let [pairs, reported] = [0, 0];
      bytes = 0;
      for await (const document of corpus.documents) {
        yield document;
        if ((pairs += document.pairs.length) < reported + PAIRS_PER_REPORT) continue;
        onProgress?.({ fraction: Math.min(1, bytes / size), pairs: (reported = pairs) });
      }
      history.push(...corpus.notes);
    }
    const card = { name: chosenName || corpus.name, languages: corpus.languages, synthetic: false, history };
    const record = await saveCorpus(library, card, documents());
    stored.push(['corpora', record.id]);
    // An evaluation covers only the test split of a corpus that has one, and the systems translated all of it.
    const hasSystems = corpus.systemNames.length > 0 && !record.splits;
    return {
      corpusId: record.id,
      setIds: [],
      evaluationId: hasSystems ? await saveSystems(library, corpus, record, stored) : undefined,
    };
  }

  async function importSets(): Promise<Imported> {
    const sets = await readContrastiveSets(files, request.options);
    for (const set of sets.filter((_, at) => !request.skippedSets?.includes(at))) {
      const card = { languages: set.languages, synthetic: false, history: [origin(set), ...set.notes] };
      const record = await saveSet(library, card, {
        ...set,
        name: (sets.length === 1 && chosenName) || set.name,
      });
      stored.push(['sets', record.id]);
    }
    return { setIds: stored.map(([, id]) => id) };
  }

  try {
    const imported = await ((request.kind ?? (await detectKind(files))) === 'corpus'
      ? importCorpus()
      : importSets());
    signal?.throwIfAborted();
    return imported;
  } catch (error) {
    for (const [collection, id] of stored.reverse()) await library.storage.remove(collection, id);
    throw error;
  }
}
