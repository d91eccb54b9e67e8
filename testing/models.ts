import { generateCorpus } from '../src/corpus/generated/generate';
import type { Scheme } from '../src/corpus/scheme';
import { Network } from '../src/models/network';
import {
  DEFAULT_TRAINING,
  SIZES,
  type ClassicArchitecture,
  type TrainingSettings,
} from '../src/library/settings';
import { learnBpe } from '../src/text/bpe/learn-bpe';
import { BatchStream, Examples } from '../src/models/training/examples';
import { TokenCorpus } from '../src/models/training/token-corpus';
import { Trainer } from '../src/models/training/trainer';

/** Small enough to train in a moment, even on an emulated GPU. */
export const MINUTE = {
  width: 16,
  heads: 2,
  feedForward: 32,
  encoderLayers: 1,
  decoderLayers: 1,
  vocabulary: 400,
};

export const DOCUMENTS = generateCorpus('anaphora', {
  documents: 150,
  items: 3,
  devPairs: 12,
  testPairs: 12,
}).documents;

export const TOKENISER = await learnBpe(
  DOCUMENTS.flatMap(({ pairs }) => pairs.flatMap(({ source, target }) => [source, target])),
  MINUTE.vocabulary,
);

/** A fresh model, with all that it takes to train it on the generated corpus. */
export async function newRun(
  training: Partial<TrainingSettings> = {},
  architecture: Partial<ClassicArchitecture> = MINUTE,
  scheme: Scheme = { kind: 'multi-segment', size: 1 },
) {
  const settings = { ...DEFAULT_TRAINING, batchTokens: 128, microBatchTokens: 128, ...training };
  const examples = async (split: string) => {
    const documents = DOCUMENTS.filter((document) => document.split === split);
    return new Examples(await new TokenCorpus().add(documents, TOKENISER, 95), scheme, TOKENISER.special);
  };
  const network = new Network({ ...SIZES.tiny, ...architecture }).randomise(1);
  const trainer = new Trainer(network, settings, TOKENISER.special, 1);
  return {
    network,
    trainer,
    settings,
    batches: new BatchStream(await examples('train'), 1),
    dev: await examples('dev'),
    state: { step: 0, tokens: 0, seconds: 0, losses: [], validations: [] },
    dispose: () => [trainer, network].forEach((part) => part.dispose()),
  };
}
