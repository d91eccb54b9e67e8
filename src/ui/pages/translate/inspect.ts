/** From a scene to what the models make of it. */
import { InputError } from '../../../base/errors';
import { formatCount } from '../../../base/wording';
import { trainedContextSize } from '../../../corpus/scheme';
import { NOISE_FLOOR, type InspectedSentence } from '../../../inspector/inspection';
import type { ModelRecord } from '../../../library/records';
import type { Scene } from '../../../inspector/scene';
import { DEFAULT_BEAM } from '../../../library/settings';
import { typedDocuments } from '../../../text/typed-documents';
import { engine, unlessStale } from '../../workers/engine';

/** The page translates as the user types; whole files are for the command line. */
const MAX_SENTENCES = 200;
const MAX_CHARACTERS = 1_000;

export interface Row {
  source: string;
  /** Its place in its document, from 0. */
  position: number;
  /** The user's translation, which later sentences read in place of the model's. */
  given?: string;
  /** One for each model. */
  inspected: InspectedSentence[];
}

export interface Inspection {
  models: ModelRecord[];
  rows: Row[];
}

/** What the views below the table are about. */
export interface Focus {
  model: ModelRecord;
  second: boolean;
  index: number;
  sentence: InspectedSentence;
  /** Undefined in an empty translation. */
  word?: number;
}

export function contextSizeOf({ contextSize }: Scene, { scheme }: ModelRecord): number {
  return scheme.kind === 'sentence' ? 0 : (contextSize ?? trainedContextSize(scheme));
}

function checkSize(sentences: string[]): void {
  if (sentences.length > MAX_SENTENCES)
    throw new InputError(
      `This page takes up to ${MAX_SENTENCES} sentences, and the text has ${formatCount(sentences.length)}. Shorten it, or use "segue translate".`,
    );
  const long = sentences.findIndex(({ length }) => length > MAX_CHARACTERS);
  if (long >= 0)
    throw new InputError(
      `Sentence ${long + 1} has ${formatCount(sentences[long].length)} characters, and this page takes up to ${formatCount(MAX_CHARACTERS)}. Break it into lines.`,
    );
}

export async function inspect(scene: Scene, models: ModelRecord[], signal: AbortSignal): Promise<Inspection> {
  const texts = typedDocuments(scene.text ?? '', models[0].languages?.source, scene.lines);
  checkSize(texts.flat());
  const given = new Map(scene.targetContext?.map(({ source, target }) => [source, target]));
  const documents = texts.map((sentences) => ({
    sentences,
    targetContext: sentences.map((source) => given.get(source) ?? ''),
  }));
  const results: InspectedSentence[][][] = [];
  for (const model of models) {
    const options = { contextSize: contextSizeOf(scene, model), beam: scene.beam ?? DEFAULT_BEAM };
    results.push(
      await unlessStale(signal, () => engine.inspect({ modelId: model.id, documents, ...options }, signal)),
    );
  }
  const rows = texts.flatMap((sentences, d) =>
    sentences.map((source, position) => ({
      source,
      position,
      given: (position + 1 < sentences.length && given.get(source)) || undefined,
      inspected: results.map((result) => result[d][position]),
    })),
  );
  return { models, rows };
}

const highest = ({ pcxmi }: InspectedSentence): number => Math.max(0, ...pcxmi);

/** What the scene chose, as far as it exists; otherwise the word that gains most, or the last sentence. */
export function focusOf({ models, rows }: Inspection, chosen: Scene['chosen']): Focus | undefined {
  if (rows.length === 0) return undefined;
  const second = !!chosen?.second && models.length > 1;
  const sentences = rows.map(({ inspected }) => inspected[Number(second)]);
  const gains = sentences.map(highest);
  const best = Math.max(...gains) >= NOISE_FLOOR ? gains.indexOf(Math.max(...gains)) : rows.length - 1;
  const kept = chosen && chosen.sentence < rows.length ? chosen : undefined;
  const index = kept?.sentence ?? best;
  const { pcxmi } = sentences[index];
  const fallback = gains[index] >= NOISE_FLOOR ? pcxmi.indexOf(gains[index]) : 0;
  const word = kept?.word !== undefined && kept.word < pcxmi.length ? kept.word : fallback;
  return {
    model: models[Number(second)],
    second,
    index,
    sentence: sentences[index],
    word: pcxmi.length > 0 ? word : undefined,
  };
}
