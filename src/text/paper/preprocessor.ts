/** The papers' preparation of one language's text, up to BPE, and its inverse. Unlike Segue's own, it is lossy. */
import { z } from 'zod';
import { loadedJieba, loadJieba, type Segmenter } from '../chinese';
import { baseLanguage } from '../language';
import { detokenise } from '../moses/detokenise';
import { normalise } from '../moses/normalise';
import { splitAtSpaces } from '../moses/rules';
import { tokenise } from '../moses/tokenise';
import { detruecase, Truecaser } from '../moses/truecase';
import { prefixesFor } from '../prefixes';

export const preprocessorSchema = z.object({
  language: z.string(),
  /** Stored with a model, so that a later change to the built-in lists cannot alter its input. */
  prefixes: z.object({ always: z.array(z.string()), beforeNumbers: z.array(z.string()) }),
  /** The lines of a Moses truecasing model. */
  truecasing: z.array(z.string()),
});
export type PreprocessorJson = z.infer<typeof preprocessorSchema>;

/** Ordinary cased text from tokens. */
export function postprocess(tokens: readonly string[], language: string): string {
  const base = baseLanguage(language);
  if (base !== 'zh') return detokenise(detruecase(tokens).join(' '), base);
  return tokens.join(' ').replace(/(?<![A-Za-z0-9]) | (?![A-Za-z0-9])/g, '');
}

export class Preprocessor {
  private readonly truecaser: Truecaser;
  private readonly segment: Segmenter | undefined;

  /** Await `loadDictionary` first. */
  constructor(private readonly json: PreprocessorJson) {
    this.segment = json.language === 'zh' ? loadedJieba() : undefined;
    this.truecaser = Truecaser.fromModel(json.truecasing);
  }

  static async loadDictionary(language: string): Promise<void> {
    if (baseLanguage(language) === 'zh') await loadJieba();
  }

  static async untrained(
    language: string,
    prefixes = prefixesFor(baseLanguage(language)),
  ): Promise<Preprocessor> {
    await Preprocessor.loadDictionary(language);
    return new Preprocessor({ language: baseLanguage(language), prefixes, truecasing: [] });
  }

  learnCasing(sentence: string): void {
    if (!this.segment) this.truecaser.learn(this.tokensOf(sentence));
  }

  /** Normalised, tokenised and truecased; or for Chinese, segmented by jieba. */
  prepare(sentence: string): string[] {
    if (this.segment) return this.segment(sentence).flatMap(splitAtSpaces);
    return this.truecaser.truecase(this.tokensOf(sentence), true);
  }

  restore(tokens: readonly string[]): string {
    return postprocess(tokens, this.json.language);
  }

  toJSON(): PreprocessorJson {
    return { ...this.json, truecasing: this.truecaser.toModel() };
  }

  private tokensOf(sentence: string): string[] {
    const { language, prefixes } = this.json;
    return tokenise(normalise(sentence, language), language, { prefixes });
  }
}
