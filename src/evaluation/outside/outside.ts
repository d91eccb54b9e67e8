/** Evaluating systems from elsewhere: their files of translations or scores, with no model loaded. */
import { sum } from '../../base/collections';
import { InputError, messageOf } from '../../base/errors';
import { newId } from '../../base/hash';
import { plural } from '../../base/wording';
import { countCandidates } from '../../corpus/contrastive';
import { baseName, type InputFile } from '../../formats/input-file';
import { readLines } from '../../formats/lines';
import { inDocumentOrder, readSystemTexts } from '../../formats/read-translations';
import { readScores } from '../../formats/scores';
import { jsonBlob, type Library } from '../../library/library';
import type { Outputs, SystemOutputs } from '../../library/outputs';
import {
  corpusLines,
  corpusTranslations,
  groupScores,
  setLines,
  setTranslations,
  type LineOptions,
} from './lines';
import type { EvaluationRecord, SystemRecord } from '../../library/records';
import { saveCorpus, saveSet } from '../../library/stored/data';
import { zipOfTexts } from '../../formats/blobs';
import type { ChosenFile } from '../../library/import/files';
import { readOutputs } from '../../library/stored/outputs';
import {
  lookAt,
  openChosen,
  readTestData,
  type FirstLook,
  type TestData,
  type TestDataRequest,
} from './test-data';

export type OutputRole = 'translations' | 'no-context' | 'lower-wins' | 'higher-wins';

export interface OutputFile extends ChosenFile {
  /** Files with the same name here are one system's. */
  system: string;
  /** Guessed from the content if absent. */
  role?: OutputRole;
}

export interface OutsideRequest {
  data: TestDataRequest;
  outputs: OutputFile[];
  /** Adds the systems to this evaluation, whose data `data` must be, rather than making a new one. */
  evaluationId?: string;
}

/** What was understood of a request. Faults are part of it, so that the user can see and mend each one. */
export interface OutsidePreview extends FirstLook {
  error?: string;
  data?: {
    name: string;
    size: string;
    notes: string[];
    setNames: string[];
    carried: string[];
    hasSources: boolean;
  };
  outputs: { name: string; role: OutputRole; error?: string }[];
}

export interface OutsideApi {
  previewOutside(request: OutsideRequest): Promise<OutsidePreview>;
  /** Stores nothing unless every file fits. */
  evaluateOutside(request: OutsideRequest): Promise<EvaluationRecord>;
  /** A zip of the lines to translate or score. */
  exportLines(data: TestDataRequest, options: LineOptions): Promise<Blob>;
}

async function openOne(output: ChosenFile): Promise<InputFile> {
  const files = await openChosen([output]);
  if (files.length !== 1)
    throw new InputError(
      `${output.name} holds ${plural(files.length, 'file')}. Unpack it, and add each system's file.`,
    );
  return files[0];
}

/** Scores that never pass 0 are log-probabilities, and the rest are costs. */
async function roleOf(output: OutputFile, data?: TestData): Promise<OutputRole> {
  if (output.role || data?.documents) return output.role ?? 'translations';
  const file = await openOne(output).catch(() => undefined);
  const scores = file && (await readScores(file).catch(() => undefined));
  if (scores) return scores.some((score) => score > 0) ? 'lower-wins' : 'higher-wins';
  // Scores with a fault among them are still scores, so that the fault is the one reported.
  const lines = file ? await readLines(file).catch(() => []) : [];
  const numbers = lines.filter((line) => /^["\s]*[+−-]?[\d.,]+(e[+-]?\d+)?["\s]*$/i.test(line));
  return numbers.length > lines.length / 2 ? 'lower-wins' : 'translations';
}

async function readOutput(
  output: ChosenFile,
  role: OutputRole,
  { card, set, documents }: TestData,
): Promise<Outputs> {
  const file = await openOne(output);
  if (role === 'lower-wins' || role === 'higher-wins') {
    if (!set)
      throw new InputError(
        `${file.name} is taken as scores, but only a contrastive set has candidates to score.`,
      );
    return { scores: groupScores(set, file.name, await readScores(file), role === 'higher-wins') };
  }
  const [own, ...more] = await readSystemTexts(file);
  if (more.length > 0)
    throw new InputError(
      `${file.name} holds ${more.length + 1} systems. Drop it as test data, and all are scored.`,
    );
  const ids = documents?.flatMap(({ id, pairs }) => pairs.map(() => id));
  const lines = inDocumentOrder(own.translations, own.documents, ids);
  const translations = set
    ? setTranslations(set, file.name, lines)
    : corpusTranslations(card.name, documents, file.name, lines);
  return role === 'no-context' ? { contextEffect: { translations } } : { translations };
}

async function readSystems(
  outputs: OutputFile[],
  data: TestData,
): Promise<Map<string, { files: string[]; outputs: Outputs }>> {
  const systems = new Map(
    data.carried?.map(({ name, translations }) => [
      name,
      { files: [data.card.name], outputs: { translations } as Outputs },
    ]),
  );
  for (const output of outputs) {
    const name = output.system.trim() || baseName(output.name);
    const system = systems.get(name) ?? { files: [], outputs: {} };
    const read = await readOutput(output, await roleOf(output, data), data);
    if (Object.keys(read).some((key) => key in system.outputs))
      throw new InputError(
        `Two files hold the same thing for “${name}”. Give ${output.name} a system name of its own.`,
      );
    systems.set(name, {
      files: [...system.files, baseName(output.name)],
      outputs: { ...system.outputs, ...read },
    });
  }
  if (systems.size === 0) throw new InputError('Add a file of translations or scores.');
  for (const [name, { outputs }] of systems) {
    if (outputs.contextEffect && !outputs.translations)
      throw new InputError(
        `“${name}” has translations without context, but none with it. Give both files the same system name.`,
      );
  }
  return systems;
}

function describeData({
  card,
  set,
  documents,
  notes,
  setNames = [],
  carried = [],
}: TestData): OutsidePreview['data'] {
  const candidates = set ? countCandidates(set.items) : 0;
  const size = set
    ? `${plural(set.items.length, 'item')}, ${plural(candidates, 'candidate')}`
    : `${plural(sum(documents.map(({ pairs }) => pairs.length)), 'sentence')} in ${plural(documents.length, 'document')}`;
  const hasSources = !documents || documents.some(({ pairs }) => pairs.some(({ source }) => source !== ''));
  return {
    name: card.name,
    size,
    notes,
    setNames,
    carried: carried.map(({ name }) => name),
    hasSources,
  };
}

/** Stores dropped data, unless the same is there from an earlier evaluation. */
async function store(library: Library, { card, set, documents }: TestData): Promise<string> {
  if (card.id !== undefined) return card.id;
  const collection = set ? 'sets' : 'corpora';
  const before = await library.list(collection).catch(() => []);
  const saved = await (set ? saveSet(library, card, set) : saveCorpus(library, card, documents));
  const same = before.find(({ hash, name }) => hash === saved.hash && name === saved.name);
  if (same) await library.storage.remove(collection, saved.id);
  return (same ?? saved).id;
}

export function createOutsideApi(library: Library): OutsideApi {
  return {
    async previewOutside(request) {
      const look = await lookAt(request.data).catch(() => ({ roles: [], seemsSet: false }));
      const preview: OutsidePreview = { ...look, outputs: [] };
      const data = await readTestData(library, request.data).catch((error: unknown) => {
        preview.error = messageOf(error);
        return undefined;
      });
      for (const output of request.outputs) {
        const role = await roleOf(output, data);
        const error = data && (await readOutput(output, role, data).then(() => undefined, messageOf));
        preview.outputs.push({ name: output.name, role, error });
      }
      return { ...preview, data: data && describeData(data) };
    },

    async evaluateOutside({ data: wanted, outputs: files, evaluationId }) {
      const data = await readTestData(library, wanted);
      const added = await readSystems(files, data);
      const earlier = evaluationId === undefined ? undefined : await library.get('evaluations', evaluationId);
      const systems = [...(earlier?.systems ?? [])];
      const model = systems.find(({ name, origin }) => added.has(name) && origin.kind === 'model');
      if (model) throw new InputError(`A model here is called “${model.name}” already. Choose another name.`);
      const dataId = await store(library, data);
      const record: EvaluationRecord = earlier ?? {
        id: newId(),
        name: `${added.size > 2 ? plural(added.size, 'system') : [...added.keys()].join(' and ')} on ${data.card.name}`.slice(
          0,
          120,
        ),
        createdAt: Date.now(),
        ...(data.set ? { setIds: [dataId] } : { corpusId: dataId, setIds: [] }),
        systems,
      };
      const blobs: Record<string, ReturnType<typeof jsonBlob>> = {};
      for (const [name, system] of added) {
        // A system that is there already keeps what these files do not replace.
        const known = systems.find((other) => other.name === name);
        const all: SystemOutputs = known ? await readOutputs(library, record.id, known.id) : { sets: {} };
        if (data.set) all.sets[dataId] = { ...all.sets[dataId], ...system.outputs };
        else all.corpus = { ...all.corpus, ...system.outputs };
        const names = new Set([
          ...(known?.origin.kind === 'files' ? known.origin.files : []),
          ...system.files,
        ]);
        const entry: SystemRecord = {
          id: known?.id ?? newId(),
          name,
          origin: { kind: 'files', files: [...names] },
        };
        systems[known ? systems.indexOf(known) : systems.length] = entry;
        blobs[entry.id] = jsonBlob(all);
      }
      await library.save('evaluations', { ...record, systems }, blobs);
      return { ...record, systems };
    },

    async exportLines(wanted, options) {
      const { set, documents } = await readTestData(library, wanted);
      return zipOfTexts(set ? setLines(set, options) : corpusLines(documents));
    },
  };
}
