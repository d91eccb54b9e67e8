/** Translating running text, where a sentence's target context may be the model's own earlier output. */
import { NO_CONTEXT } from '../corpus/documents';
import { readsTargetContext, type Scheme } from '../corpus/scheme';
import { partOf, type Pacer } from '../models/pacing';
import type { Sentence, Translator, Written } from './translator';

export interface SourceDocument {
  sentences: readonly string[];
  /** Translations to use as target context; the model's own stand in for empty or missing ones. */
  targetContext?: readonly string[];
}

export interface DocumentOptions {
  contextSize: number;
  beam: number;
}

/** Translates a batch of sentences into results of any kind, each of which holds a translation. */
export interface Rounds<Result> {
  translate(sentences: Sentence[], pace?: Pacer): Promise<Result[]>;
  textOf(result: Result): string;
}

/** Results as [document][sentence]. All sentences whose context is known are translated together. */
export async function translateInRounds<Result>(
  scheme: Scheme,
  documents: readonly SourceDocument[],
  contextSize: number,
  rounds: Rounds<Result>,
  pace?: Pacer,
): Promise<Result[][]> {
  const results = documents.map((): Result[] => []);
  const translations = documents.map((): string[] => []);
  // Corpora are trimmed as they are read, so a model has never seen the spaces that files leave around a line.
  const trimmed = documents.map(({ sentences, targetContext = [] }) => ({
    sentences: sentences.map((text) => text.trim()),
    targetContext: targetContext.map((text) => text.trim()),
  }));

  /** Undefined while the sentence waits for the translation of an earlier one. */
  function withContext(d: number, index: number): Sentence | undefined {
    const { sentences, targetContext } = trimmed[d];
    const source = sentences[index];
    const before = Array.from({ length: Math.min(contextSize, index) }, (_, i) => index - 1 - i)
      .reverse()
      .filter((i) => sentences[i] !== '');
    if (before.length === 0) return { source, context: NO_CONTEXT };
    // Left to itself, a multi-segment model translates its context in the same breath.
    const needsTarget =
      scheme.kind === 'target' || (readsTargetContext(scheme) && before.some((i) => targetContext[i]));
    const target = needsTarget ? before.map((i) => targetContext[i] || translations[d][i]) : [];
    if (target.some((text) => text === undefined)) return undefined;
    return { source, context: { source: before.map((i) => sentences[i]), target } };
  }

  let waiting = documents.flatMap(({ sentences }, d) => sentences.map((_, index) => ({ d, index })));
  const total = waiting.length;
  while (waiting.length > 0) {
    const ready = waiting.flatMap((place) => {
      const sentence = withContext(place.d, place.index);
      return sentence ? { ...place, sentence } : [];
    });
    const done = 1 - waiting.length / total;
    const sentences = ready.map(({ sentence }) => sentence);
    const round = await rounds.translate(sentences, partOf(pace, done, done + ready.length / total));
    ready.forEach(({ d, index }, i) => {
      results[d][index] = round[i];
      translations[d][index] = rounds.textOf(round[i]);
    });
    waiting = waiting.filter(({ d, index }) => translations[d][index] === undefined);
  }
  return results;
}

/** Translations as [document][sentence]. */
export async function translateDocuments(
  translator: Translator,
  documents: readonly SourceDocument[],
  { contextSize, beam }: DocumentOptions,
  pace?: Pacer,
): Promise<{ translations: string[][]; retranslated: number }> {
  const rounds: Rounds<Written> = {
    translate: (sentences, part) => translator.write(sentences, beam, part),
    textOf: (written) => translator.textOf(written),
  };
  const written = await translateInRounds(translator.scheme, documents, contextSize, rounds, pace);
  return {
    translations: written.map((sentences) => sentences.map(rounds.textOf)),
    retranslated: written.flat().filter(({ retranslated }) => retranslated).length,
  };
}
