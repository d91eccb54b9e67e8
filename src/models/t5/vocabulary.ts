/** The tokeniser files of a T5 folder. Like `AutoTokenizer`, this reads tokenizer.json, or else spiece.model. */
import { z } from 'zod';
import { fromBase64, toBase64 } from '../../base/base64';
import { fileError, InputError } from '../../base/errors';
import { plural } from '../../base/wording';
import { parseSentencePieceModel } from '../../text/sentencepiece/model-file';
import { Rules } from '../../text/sentencepiece/rules';
import type { T5Json } from '../../text/t5-tokeniser';
import { inFile, parseJsonFile, type ModelFolder } from '../weights/model-folder';

const TOKENISER = 'tokenizer.json';
const SENTENCEPIECE = 'spiece.model';
const SETTINGS = 'tokenizer_config.json';

const addedToken = z.object({ content: z.string().min(1), special: z.boolean().default(false) });

const settingsSchema = z.object({
  extra_ids: z.number().int().min(0).max(10_000).default(100),
  clean_up_tokenization_spaces: z.boolean().nullish(),
  added_tokens_decoder: z.record(z.string().regex(/^\d+$/), addedToken).default({}),
});
type Settings = z.infer<typeof settingsSchema>;

const step = z.object({ type: z.string(), precompiled_charsmap: z.base64().nullish() });

const tokeniserSchema = z.object({
  added_tokens: z.array(addedToken.extend({ id: z.number().int().min(0) })).default([]),
  normalizer: step.extend({ normalizers: z.array(step).optional() }).nullish(),
  pre_tokenizer: step.extend({ pretokenizers: z.array(step).optional() }),
  model: z.object({
    vocab: z.array(z.tuple([z.string(), z.number()]), 'Segue reads only unigram models'),
    byte_fallback: z.boolean().default(false),
  }),
});

/** What `transformers` makes of a SentencePiece model, in one of its versions or another. */
const KNOWN_STEPS = ['Precompiled', 'Strip', 'Replace', 'WhitespaceSplit', 'Metaspace'];

/** What either file says. */
interface Vocabulary {
  scored: [piece: string, score: number][];
  added: { id: number; content: string; special: boolean }[];
  rules: string;
  keepsLastSpace: boolean;
  byteFallback: boolean;
}

function fromTokeniser(file: z.infer<typeof tokeniserSchema>): Vocabulary {
  const { normalizer, pre_tokenizer: splitter, model } = file;
  const steps = [
    ...(normalizer ? (normalizer.normalizers ?? [normalizer]) : []),
    ...(splitter.pretokenizers ?? [splitter]),
  ];
  const strange = steps.find(({ type }) => !KNOWN_STEPS.includes(type));
  if (strange) throw new InputError(`it has a ${strange.type} step, which Segue does not support.`);
  return {
    scored: model.vocab,
    added: file.added_tokens,
    rules: steps.find(({ type }) => type === 'Precompiled')?.precompiled_charsmap ?? '',
    keepsLastSpace: !steps.some(({ type }) => type === 'Strip' || type === 'WhitespaceSplit'),
    byteFallback: model.byte_fallback,
  };
}

/** The sentinels of T5's pretraining follow the pieces, counting down. */
function fromSentencePiece(bytes: Uint8Array, settings: Settings): Vocabulary {
  const { algorithm, pieces, normaliser, byteFallback } = parseSentencePieceModel(bytes);
  if (algorithm !== 'unigram') throw new InputError('this is a BPE model, and a T5 has a unigram one.');
  const sentinels = Array.from({ length: settings.extra_ids }, (_, index) => ({
    id: pieces.length + index,
    content: `<extra_id_${settings.extra_ids - 1 - index}>`,
    special: true,
  }));
  const listed = Object.entries(settings.added_tokens_decoder).map(([id, token]) => ({
    ...token,
    id: Number(id),
  }));
  return {
    scored: pieces.map(({ text, score }) => [text, score]),
    added: [...sentinels, ...listed],
    rules: toBase64(normaliser.rules),
    keepsLastSpace: false,
    byteFallback,
  };
}

function tokeniserOf(vocabulary: Vocabulary, size: number, settings: Settings): T5Json {
  const { scored, added, rules, keepsLastSpace } = vocabulary;
  if (vocabulary.byteFallback)
    throw new InputError('it spells unknown characters as bytes, which Segue does not support for a T5.');
  const count = added.reduce((most, { id }) => Math.max(most, id + 1), scored.length);
  if (count > size)
    throw new InputError(
      `the vocabulary does not match the model: it has ${plural(count, 'token')}, and the model ${plural(size, 'token')}.`,
    );
  const pieces = Array.from({ length: count }, (_, id) => scored.at(id)?.[0] ?? '');
  for (const { id, content } of added) pieces[id] = content;
  const [pad, end, unknown] = ['<pad>', '</s>', '<unk>'].map((piece) => {
    if (!pieces.includes(piece)) throw new InputError(`the vocabulary has no ${piece}.`);
    return pieces.indexOf(piece);
  });
  const addedIds = (special: boolean): number[] => [
    ...new Set(added.filter((token) => token.special === special).map(({ id }) => id)),
  ];
  // Damaged rules are refused now, and not when the model is first used.
  new Rules(fromBase64(rules));
  return {
    kind: 't5',
    size,
    pieces,
    scores: scored.map(([, score]) => score),
    rules,
    ids: { pad, end, unknown },
    added: { spoken: addedIds(false), unspoken: addedIds(true) },
    keepsLastSpace,
    closesUp: settings.clean_up_tokenization_spaces ?? false,
  };
}

/** `vocabulary` is the number of the model's embeddings. */
export async function readT5Tokeniser(folder: ModelFolder, vocabulary: number): Promise<T5Json> {
  const given = await folder.read(SETTINGS);
  const settings = given ? parseJsonFile(folder, SETTINGS, given, settingsSchema) : settingsSchema.parse({});
  const json = await folder.read(TOKENISER);
  if (json) {
    const file = parseJsonFile(folder, TOKENISER, json, tokeniserSchema);
    return inFile(folder, TOKENISER, () => tokeniserOf(fromTokeniser(file), vocabulary, settings));
  }
  const model = await folder.read(SENTENCEPIECE);
  if (!model) throw fileError(folder.name, undefined, `it has neither ${TOKENISER} nor ${SENTENCEPIECE}.`);
  return inFile(folder, SENTENCEPIECE, () =>
    tokeniserOf(fromSentencePiece(model, settings), vocabulary, settings),
  );
}
