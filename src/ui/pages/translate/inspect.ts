/** From a scene to what the models make of it. */
import { InputError } from '../../../base/errors';
import { formatCount } from '../../../base/wording';
import { readsContext, trainedContextSize } from '../../../corpus/scheme';
import { NOISE_FLOOR, type InspectedSentence } from '../../../inspector/inspection';
import { beyondKnowledge } from '../../../library/ready-made/knowledge';
import type { ModelRecord } from '../../../library/records';
import type { Scene } from '../../../inspector/scene';
import { DEFAULT_BEAM } from '../../../library/settings';
import type { SourceDocument } from '../../../systems/documents';
import type { ModelChoice } from '../../../systems/session';
import { typedDocuments } from '../../../text/typed-documents';
import { engine, unlessStale } from '../../workers/engine';
import { differingWords } from './differences';

/** The page translates as the user types; whole files are for the command line. */
const MAX_SENTENCES = 200;
const MAX_CHARACTERS = 1_000;

/** How many sentences a slow model adds to the table at a time. */
const STEP_SENTENCES = 2;

export interface Row {
  source: string;
  /** Its place in its document, from 0. */
  position: number;
  /** The user's translation, which later sentences read in place of the model's. */
  given?: string;
  /** One for each model. */
  inspected: InspectedSentence[];
  /** For each model: why what it wrote is no translation, if it is none. */
  doubts: (string | undefined)[];
}

export interface Inspection {
  models: ModelRecord[];
  rows: Row[];
}

export const choiceOf = ({ id, languages }: ModelRecord): ModelChoice => ({ modelId: id, languages });

/** What the views below the table are about. */
export interface Focus {
  model: ModelRecord;
  second: boolean;
  index: number;
  sentence: InspectedSentence;
  /** Undefined in an empty translation. */
  word?: number;
}

/** Whether it cannot keep up with the keys. */
export const isSlow = ({ parameters }: ModelRecord): boolean => parameters > 10e6;

export function contextSizeOf({ contextSize }: Scene, { scheme }: ModelRecord): number {
  return readsContext(scheme) ? (contextSize ?? trainedContextSize(scheme)) : 0;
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

/** Nonsense spreads through the context, to the end of its document. */
function doubtsOf(model: ModelRecord, sentences: string[], contextSize: number): (string | undefined)[] {
  const own = sentences.map((sentence) => beyondKnowledge(model.id, sentence));
  const first = contextSize > 0 ? own.findIndex(Boolean) : -1;
  const reasons = own.map(
    (reason, at) => reason ?? (first >= 0 && at > first ? 'is lost after an earlier sentence' : ''),
  );
  return reasons.map((reason) => (reason ? `${model.name} ${reason}.` : undefined));
}

async function rowsOf(
  scene: Scene,
  models: ModelRecord[],
  texts: string[][],
  signal: AbortSignal,
): Promise<Row[]> {
  const given = new Map(scene.targetContext?.map(({ source, target }) => [source, target]));
  const documents = texts.map((sentences): SourceDocument => ({
    sentences,
    targetContext: sentences.map((source) => given.get(source) ?? ''),
  }));
  const results: InspectedSentence[][][] = [];
  for (const model of models) {
    const options = { contextSize: contextSizeOf(scene, model), beam: scene.beam ?? DEFAULT_BEAM };
    results.push(
      await unlessStale(signal, () => engine.inspect({ ...choiceOf(model), documents, ...options }, signal)),
    );
  }
  return texts.flatMap((sentences, d) => {
    const doubts = models.map((model) => doubtsOf(model, sentences, contextSizeOf(scene, model)));
    return sentences.map((source, position) => ({
      source,
      position,
      given: (position + 1 < sentences.length && given.get(source)) || undefined,
      inspected: results.map((result) => result[d][position]),
      doubts: doubts.map((ofModel) => ofModel[position]),
    }));
  });
}

function firstSentences(texts: string[][], count: number): string[][] {
  let left = count;
  return texts
    .map((sentences) => {
      const kept = sentences.slice(0, left);
      left -= kept.length;
      return kept;
    })
    .filter(({ length }) => length > 0);
}

/** With `onStep`, ever longer beginnings of the text come first. The engine remembers them, so that costs little. */
export async function inspect(
  scene: Scene,
  models: ModelRecord[],
  signal: AbortSignal,
  onStep?: (soFar: Inspection, sentences: string[]) => void,
): Promise<Inspection> {
  const texts = typedDocuments(scene.text ?? '', models[0].languages?.source, scene.lines);
  const sentences = texts.flat();
  checkSize(sentences);
  for (let count = STEP_SENTENCES; onStep && count < sentences.length; count += STEP_SENTENCES)
    onStep({ models, rows: await rowsOf(scene, models, firstSentences(texts, count), signal) }, sentences);
  return { models, rows: await rowsOf(scene, models, texts, signal) };
}

/** Each word's gain, where that is above the floor. A word that context changed outranks any that it only helped. */
function interestOf({ pcxmi, target, alone }: InspectedSentence): number[] {
  const changed = differingWords(target.words, [alone]);
  return pcxmi.map((gain, word) => (gain < NOISE_FLOOR ? 0 : gain + (changed[word] ? 1_000 : 0)));
}

const highest = (sentence: InspectedSentence): number => Math.max(0, ...interestOf(sentence));

/** What the scene chose, as far as it is shown; otherwise the word that gains most, or the last sentence. */
export function focusOf({ models, rows }: Inspection, { chosen, showsNonsense }: Scene): Focus | undefined {
  const shownBy = (model: number): number[] =>
    rows.flatMap(({ doubts }, at) => (showsNonsense || !doubts[model] ? at : []));
  const second = models.length > 1 && shownBy(1).length > 0 && (!!chosen?.second || shownBy(0).length === 0);
  const shown = shownBy(Number(second));
  if (shown.length === 0) return undefined;
  const sentences = rows.map(({ inspected }) => inspected[Number(second)]);
  const gains = sentences.map((sentence, at) => (shown.includes(at) ? highest(sentence) : 0));
  const best = Math.max(...gains) >= NOISE_FLOOR ? gains.indexOf(Math.max(...gains)) : Math.max(...shown);
  const kept = chosen && shown.includes(chosen.sentence) ? chosen : undefined;
  const index = kept?.sentence ?? best;
  const { pcxmi } = sentences[index];
  const fallback = gains[index] >= NOISE_FLOOR ? interestOf(sentences[index]).indexOf(gains[index]) : 0;
  const word = kept?.word !== undefined && kept.word < pcxmi.length ? kept.word : fallback;
  return {
    model: models[Number(second)],
    second,
    index,
    sentence: sentences[index],
    word: pcxmi.length > 0 ? word : undefined,
  };
}
