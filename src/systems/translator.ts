/** A network with its tokeniser and context scheme: text in, text and scores out. */
import { sum } from '../base/collections';
import type { Context } from '../corpus/documents';
import { buildWindow, expectedSeparators, lastSegment, type Scheme, type Window } from '../corpus/scheme';
import type { ModelFile } from '../models/weights/model-file';
import { loadTokeniser } from '../text/load-tokeniser';
import type { Tokeniser } from '../text/tokeniser';
import { Network } from '../models/network';
import { partOf, type Pacer } from '../models/pacing';
import { scoreTokens, type ScoringItem } from '../models/scoring';
import { search, type SearchItem } from '../models/search';

export interface Sentence {
  source: string;
  /** All of it is used, as far as the scheme reads it and the window holds it. */
  context: Context;
}

type WithCandidates = Sentence & { candidates: readonly string[] };

export interface Translations {
  translations: string[];
  /** How many multi-segment outputs had the wrong number of separators, and were translated again. */
  retranslated: number;
}

/** A translation as the model wrote it. */
export interface Written {
  ids: number[];
  /** What the decoder had before the sentence, forced or its own: target context and its separators. */
  prefix: number[];
  retranslated: boolean;
}

export interface CandidateScore {
  /** In nats, of the sentence's tokens and its end token. */
  logProbability: number;
  tokens: number;
}

const NOTHING: Written = { ids: [], prefix: [], retranslated: false };

/** The cap that keeps a model from running away. */
const maxOutputLength = (sourceTokens: number): number => 3 * sourceTokens + 8;

/** Does the work once for each distinct input: mirrored sets repeat every sentence. */
async function distinctly<In, Out>(inputs: In[], work: (distinct: In[]) => Promise<Out[]>): Promise<Out[]> {
  const places = new Map<string, number>();
  const distinct: In[] = [];
  const indices = inputs.map((input) => {
    const key = JSON.stringify(input);
    const place = places.get(key) ?? distinct.push(input) - 1;
    places.set(key, place);
    return place;
  });
  const outputs = await work(distinct);
  return indices.map((index) => outputs[index]);
}

/** `target` is the sentence's translation, where the window must leave room for one. */
export function windowOf(
  scheme: Scheme,
  tokeniser: Tokeniser,
  { source, context }: Sentence,
  target: readonly number[] = [],
): Window {
  const passage = {
    sourceContext: context.source.map((text) => tokeniser.encode(text, 'source')),
    targetContext: context.target.map((text) => tokeniser.encode(text, 'target')),
    source: tokeniser.encode(source, 'source'),
    target,
  };
  return buildWindow(scheme, passage, tokeniser.special);
}

export class Translator {
  constructor(
    readonly network: Network,
    readonly tokeniser: Tokeniser,
    readonly scheme: Scheme,
  ) {}

  static async load({ description, weights }: ModelFile): Promise<Translator> {
    // First the weights, whose checksum also covers the tokeniser.
    const network = await new Network(description.architecture).load(weights);
    return new Translator(network, loadTokeniser(description.tokeniser), description.scheme);
  }

  window(sentence: Sentence, target?: readonly number[]): Window {
    return windowOf(this.scheme, this.tokeniser, sentence, target);
  }

  /** Null where a multi-segment output has the wrong number of separators. */
  private async generate(
    sentences: readonly Sentence[],
    beam: number,
    pace?: Pacer,
  ): Promise<(Written | null)[]> {
    const { start, end, separator, pad, mask } = this.tokeniser.special;
    const windows = sentences.map((sentence) => this.window(sentence));
    const separators = windows.map((window) =>
      window.prefix.length ? 0 : expectedSeparators(this.scheme, window),
    );
    const items = windows.map(({ source, sourceStart, prefix }, i): SearchItem => ({
      source,
      prefix: [start, ...prefix],
      maxLength: maxOutputLength(source.length - (separators[i] > 0 ? 0 : sourceStart)),
      banned: separators[i] > 0 ? [pad, mask, start] : [pad, mask, start, separator],
    }));
    const results = await distinctly(items, (distinct) =>
      search(this.network, distinct, { beam, end }, pace),
    );
    return results.map(([best], i) => {
      if (sentences[i].source.trim() === '') return NOTHING;
      const ids = lastSegment(best.ids, separators[i], separator);
      if (!ids) return null;
      const prefix = [...windows[i].prefix, ...best.ids.slice(0, best.ids.length - ids.length)];
      return { ids, prefix, retranslated: false };
    });
  }

  textOf({ ids }: Written): string {
    // A line break in an output would shift every line after it.
    return this.tokeniser.decode(ids).replace(/[\n\r]/g, ' ');
  }

  /**
   * A multi-segment model translates its context too, unless the target context is given: that is then forced as
   * the start of its output.
   */
  async write(sentences: readonly Sentence[], beam: number, pace?: Pacer): Promise<Written[]> {
    const outputs = await this.generate(sentences, beam, partOf(pace, 0, 0.9));
    const failed = sentences.filter((_, i) => outputs[i] === null);
    const forced = await this.withOwnTargetContext(failed, beam, partOf(pace, 0.9, 0.95));
    const again = await this.generate(forced, beam, partOf(pace, 0.95, 1));
    let next = 0;
    return outputs.map((output) => output ?? { ...(again[next++] ?? NOTHING), retranslated: true });
  }

  async translate(sentences: readonly Sentence[], beam: number, pace?: Pacer): Promise<Translations> {
    const outputs = await this.write(sentences, beam, pace);
    return {
      translations: outputs.map((output) => this.textOf(output)),
      retranslated: outputs.filter(({ retranslated }) => retranslated).length,
    };
  }

  /** The sentences with, as target context, this model's translation of each context sentence alone. */
  async withOwnTargetContext(
    sentences: readonly Sentence[],
    beam: number,
    pace?: Pacer,
  ): Promise<Sentence[]> {
    const alone = sentences.flatMap(({ context }) =>
      context.source.map((source) => ({ source, context: { source: [], target: [] } })),
    );
    const outputs = await this.generate(alone, beam, pace);
    let next = 0;
    return sentences.map(({ source, context }) => ({
      source,
      context: {
        source: context.source,
        target: context.source.map(() => this.textOf(outputs[next++] ?? NOTHING)),
      },
    }));
  }

  /** Log-probabilities as [sentence][candidate][token]. The target context is given to the model but not scored. */
  scoreTokens(sentences: readonly WithCandidates[], pace?: Pacer): Promise<number[][][]> {
    const { start, end } = this.tokeniser.special;
    const items = sentences.map((sentence): ScoringItem => {
      const candidates = sentence.candidates.map((text) => this.tokeniser.encode(text, 'target'));
      // All candidates get the same window: the one that the longest leaves room for.
      const longest = candidates.reduce((a, b) => (b.length > a.length ? b : a));
      const { source, prefix } = this.window(sentence, longest);
      return { source, prefix: [start, ...prefix], candidates: candidates.map((ids) => [...ids, end]) };
    });
    return distinctly(items, (distinct) => scoreTokens(this.network, distinct, pace));
  }

  /** [sentence][candidate] */
  async score(sentences: readonly WithCandidates[], pace?: Pacer): Promise<CandidateScore[][]> {
    const scores = await this.scoreTokens(sentences, pace);
    return scores.map((item) =>
      item.map((tokens) => ({ logProbability: sum(tokens), tokens: tokens.length })),
    );
  }

  dispose(): void {
    this.network.dispose();
  }
}
