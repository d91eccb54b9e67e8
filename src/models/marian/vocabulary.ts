/** The tokeniser files of a Marian folder, checked against each other and against the configuration. */
import { z } from 'zod';
import { toBase64 } from '../../base/base64';
import { plural } from '../../base/wording';
import { completePair, languageCode, languageTag } from '../../formats/languages';
import { ANY_SOURCE, findDirection, type Directed } from '../directions';
import { SEPARATOR_PIECE, type MarianJson } from '../../text/marian-tokeniser';
import { SentencePiece } from '../../text/sentencepiece/sentencepiece';
import type { MarianConfig } from './config';
import {
  folderError,
  inFile,
  parseJsonFile,
  readJsonFile,
  readRequired,
  type ModelFolder,
} from '../weights/model-folder';
import { TOKENISER_CONFIG } from '../weights/transformers-folder';

export const VOCABULARY = 'vocab.json';

/** A vocabulary leaves out the pieces that training never met, but never most of them. */
const LEAST_COVERAGE = 0.5;

/** Not `z.record`, which drops a piece that is spelt "__proto__". */
export const vocabularySchema = z.preprocess(
  (json) => (typeof json === 'object' && json !== null ? new Map(Object.entries(json)) : json),
  z.map(z.string(), z.number().int().min(0)),
);

const settingsSchema = z.object({
  source_lang: z.string().nullish(),
  target_lang: z.string().nullish(),
  separate_vocabs: z.boolean().default(false),
  added_tokens_decoder: z
    .record(z.string().regex(/^\d+$/), z.object({ content: z.string().min(1) }))
    .default({}),
});

async function readSettings(folder: ModelFolder): Promise<z.infer<typeof settingsSchema>> {
  const bytes = await folder.read(TOKENISER_CONFIG);
  const settings = bytes
    ? parseJsonFile(folder, TOKENISER_CONFIG, bytes, settingsSchema)
    : settingsSchema.parse({});
  if (settings.separate_vocabs)
    throw folderError(
      folder,
      TOKENISER_CONFIG,
      'this Marian model has separate source and target vocabularies, which Segue does not support.',
    );
  return settings;
}

async function readPieceModel(
  folder: ModelFolder,
  path: string,
  ids: ReadonlyMap<string, number>,
): Promise<string> {
  const bytes = await readRequired(folder, path);
  const pieces = inFile(folder, path, () => new SentencePiece(bytes).pieces());
  const known = pieces.filter((piece) => ids.has(piece)).length;
  if (known < LEAST_COVERAGE * pieces.length)
    throw folderError(
      folder,
      path,
      `only ${known} of its ${plural(pieces.length, 'piece')} are in ${VOCABULARY}, so the two are from different models.`,
    );
  return toBase64(bytes);
}

/** A group of languages, such as ROMANCE, has no code. */
const codeOf = (tag: string | null | undefined): string | undefined =>
  tag && /^[a-z]{2,3}([-_][A-Za-z]{2,4})?$/.test(tag) && tag !== 'mul' ? languageCode(tag) : undefined;

/** A model with several targets is told which by a tag such as >>fra<<. The commoner tags come first. */
function directionsOf(pieces: readonly string[], source?: string, target?: string): Omit<Directed, 'name'> {
  const languages = completePair({ source, target });
  const tags = pieces.filter((piece) => /^>>[a-z]{2,3}(_\w+)?<<$/.test(piece));
  if (tags.length < 2) return { languages };
  const directions = tags
    .map((prefix) => ({
      source: source ?? ANY_SOURCE,
      target: languageTag(prefix.slice(2, -2)) ?? prefix,
      prefix,
    }))
    .filter((direction, index, all) => all.findIndex(({ target }) => target === direction.target) === index);
  return { languages: languages && findDirection({ directions }, languages) && languages, directions };
}

export async function readMarianTokeniser(
  folder: ModelFolder,
  { architecture, ids: special }: MarianConfig,
): Promise<{ tokeniser: MarianJson } & Omit<Directed, 'name'>> {
  const mismatch = (cause: string): Error =>
    folderError(folder, VOCABULARY, `the vocabulary does not match the model: ${cause}.`);
  const settings = await readSettings(folder);
  const ids = await readJsonFile(folder, VOCABULARY, vocabularySchema);
  const added = Object.entries(settings.added_tokens_decoder).map(
    ([id, { content }]) => [content, Number(id)] as const,
  );
  for (const [piece, id] of added) if (!ids.has(piece)) ids.set(piece, id);

  if (ids.size !== architecture.vocabulary)
    throw mismatch(
      `it has ${plural(ids.size, 'token')}, and the model ${plural(architecture.vocabulary, 'token')}`,
    );
  const entries = [...ids].sort((a, b) => a[1] - b[1]);
  const gap = entries.findIndex(([, id], index) => id !== index);
  if (gap >= 0) throw mismatch(`its ids repeat or skip near ${gap}`);
  const pieces = entries.map(([piece]) => piece);
  for (const [piece, id] of [['</s>', special.end] as const, ['<pad>', special.pad] as const, ...added])
    if (pieces[id] !== piece) throw mismatch(`${piece} should have the id ${id}`);
  const [unknown, separator] = [ids.get('<unk>'), ids.get(SEPARATOR_PIECE)];
  if (unknown === undefined) throw mismatch('it has no <unk>');

  const builtIn = [special.end, special.pad, unknown, separator];
  return {
    tokeniser: {
      kind: 'marian',
      pieces,
      ids: { ...special, unknown, separator },
      added: added.map(([, id]) => id).filter((id) => !builtIn.includes(id)),
      source: await readPieceModel(folder, 'source.spm', ids),
      target: await readPieceModel(folder, 'target.spm', ids),
    },
    ...directionsOf(pieces, codeOf(settings.source_lang), codeOf(settings.target_lang)),
  };
}
