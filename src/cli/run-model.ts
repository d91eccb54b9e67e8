/** `segue translate`, and the scoring behind `segue contrastive --model`. */
import { buffer } from 'node:stream/consumers';
import { groupWithin } from '../base/collections';
import type { ContrastiveSet } from '../corpus/contrastive';
import type { Languages } from '../corpus/documents';
import { readsTargetContext, trainedContextSize } from '../corpus/scheme';
import { closeDevice, device } from '../engine/device';
import { openDevice } from '../engine/open-device';
import { fileFromBytes } from '../formats/input-file';
import { readLines, unequalLengthsError } from '../formats/lines';
import { scoreCandidates } from '../jobs/evaluate-model';
import { itemSentences, resolveCondition } from '../jobs/test-context';
import { translateDocuments, type SourceDocument } from '../model/documents';
import { Translator } from '../model/translator';
import { isUntunedMarian, UNTUNED_WARNING } from '../study/exchange/open-model';
import { translates } from '../study/scene';
import { conditionSchema } from '../study/settings';
import { loadDictionaries } from '../text/load-tokeniser';
import { openFile } from './input-files';
import { openModel } from './model-files';
import type { ModelOptions } from './model-options';
import { nodeHost } from './node-host';
import { printNote, printWarning } from './output';

export interface TranslateOptions extends ModelOptions {
  targetContext?: string;
  beam: number;
}

/** Output is written after about this many lines, so a long file shows progress. */
const LINES_AT_ONCE = 1_000;

async function withModel<T>(
  options: ModelOptions,
  work: (translator: Translator, languages?: Languages) => Promise<T>,
): Promise<T> {
  const file = await openModel(options.model);
  if (options.context && file.description.scheme.kind === 'sentence')
    printWarning(
      isUntunedMarian(file.description)
        ? UNTUNED_WARNING
        : 'this model is sentence-level, so it is given no context.',
    );
  await loadDictionaries(file.description.tokeniser);
  await openDevice(nodeHost(), options.device, options);
  return work(Translator.load(file), file.description.languages).finally(closeDevice);
}

interface ScoredSet {
  /** Log-probabilities and token counts, as [item][candidate]. */
  scores: number[][];
  tokens: number[][];
  /** The context and device in use, for the signature. */
  conditions: string;
}

export function scoreSet(
  { items, languages }: ContrastiveSet & { languages?: Languages },
  options: ModelOptions,
): Promise<ScoredSet> {
  return withModel(options, async (translator, own) => {
    if (own && languages && !translates({ languages: own }, languages))
      printWarning(
        `this model translates ${own.source}-${own.target}, and the set is ${languages.source}-${languages.target}.`,
      );
    const asked = conditionSchema.parse(
      options.context === 0 ? { context: 'none' } : { size: options.context },
    );
    const condition = resolveCondition(translator.scheme, asked);
    const sentences = await itemSentences(translator, items, condition);
    const results = await scoreCandidates(translator, items, sentences);
    return {
      scores: results.map((item) => item.map(({ logProbability }) => logProbability)),
      tokens: results.map((item) => item.map(({ tokens }) => tokens)),
      conditions: `ctx:${condition.size ?? 0}|device:${device().info.kind}`,
    };
  });
}

/** Each document keeps the blank line that ends it, which translates to a blank line. */
function* documentsOf(lines: string[], targets: string[] = []): Generator<SourceDocument> {
  let start = 0;
  for (const [index, line] of lines.entries()) {
    if (line.trim() !== '' && index < lines.length - 1) continue;
    yield { sentences: lines.slice(start, index + 1), targetContext: targets.slice(start, index + 1) };
    start = index + 1;
  }
}

export function runTranslate(options: TranslateOptions): Promise<void> {
  return withModel(options, async (translator) => {
    if (process.stdin.isTTY) printNote('Type a sentence a line, then Ctrl-D.');
    const input = fileFromBytes('Standard input', await buffer(process.stdin));
    const lines = await readLines(input);
    let targets: string[] | undefined;
    if (options.targetContext !== undefined) {
      targets = await readLines(await openFile(options.targetContext));
      if (targets.length !== lines.length)
        throw unequalLengthsError(
          { name: input.name, lines: lines.length },
          { name: options.targetContext, lines: targets.length },
        );
      if (!readsTargetContext(translator.scheme))
        printWarning('this model reads no target context, so it is ignored.');
    }

    const settings = {
      contextSize: options.context ?? trainedContextSize(translator.scheme),
      beam: options.beam,
    };
    let retranslated = 0;
    for (const documents of groupWithin(
      documentsOf(lines, targets),
      LINES_AT_ONCE,
      ({ sentences }) => sentences.length,
    )) {
      const result = await translateDocuments(translator, documents, settings);
      process.stdout.write(`${result.translations.flat().join('\n')}\n`);
      retranslated += result.retranslated;
    }
    if (retranslated > 0)
      printNote(
        `Outputs with the wrong number of separators, translated again with their context forced: ${retranslated}`,
      );
  });
}
