import { InputError } from '../base/errors';
import type { OutputFile } from '../formats/output-file';
import { marianSchema } from '../text/marian-tokeniser';
import { t5Schema } from '../text/t5-tokeniser';
import { marianFolderFiles } from './marian/write';
import { t5FolderFiles } from './t5/write';
import type { ModelFile } from './weights/model-file';

/** A model that came from `transformers`, fine-tuned or not, as a folder that it loads. */
export function transformersFiles(file: ModelFile): OutputFile[] {
  const { name, architecture, tokeniser } = file.description;
  if (architecture.family === 't5') return t5FolderFiles(file, architecture, t5Schema.parse(tokeniser));
  const marian = marianSchema.safeParse(tokeniser).data;
  if (marian) return marianFolderFiles(file, architecture, marian);
  throw new InputError(
    `“${name}” has a tokeniser of Segue's own, which transformers cannot load. Only a model that came from a Hugging Face folder, or was fine-tuned from one, can become one.`,
  );
}
