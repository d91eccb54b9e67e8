/** Whether files that came with no word from the user hold a corpus or contrastive sets. */
import { unpackFiles } from './archives';
import { decodeText } from './decode';
import { baseName, type InputFile } from './input-file';

export type DataKind = 'corpus' | 'sets';

const SET_NAMES = /\.(context|prev)\.|^genders\.|sentence_groups|flipped|contrastive|incorrect/i;
const SET_KEYS = /"(src segment|true_ind|dst|incorrect|candidates|contrastive)"\s*:/;
const SET_FIRST_LINE =
  / _eos |<SEP>|<eos>|[\t,;]"?(\w+[_ ])?(contrast(ive)?|incorrect|wrong|candidates?)[_ ]?\d*"?([\t,;]|\r?$)/i;

/** Enough to come upon a set's files in a folder, without opening thousands of dialogues. */
const FILES_LOOKED_AT = 12;

async function startOf(file: InputFile): Promise<string> {
  try {
    for await (const piece of decodeText(file)) return piece.slice(0, 20_000);
  } catch {
    // The reader will say what is wrong with it.
  }
  return '';
}

export async function detectKind(files: readonly InputFile[]): Promise<DataKind> {
  const all = await unpackFiles(files);
  if (all.some(({ name }) => SET_NAMES.test(baseName(name)))) return 'sets';
  for (const file of all.slice(0, FILES_LOOKED_AT)) {
    const start = await startOf(file);
    if (SET_KEYS.test(start) || SET_FIRST_LINE.test(start.split('\n', 1)[0].slice(0, 2000))) return 'sets';
  }
  return 'corpus';
}
