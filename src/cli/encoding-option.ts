/** `--encoding`, which every command that reads text takes. It is applied where files are opened. */
import { InvalidArgumentError, type Command } from 'commander';
import { messageOf } from '../base/errors';
import { strictDecoder } from '../formats/decode';
import type { InputFile } from '../formats/input-file';

const READ_NO_TEXT = ['serve', 'bench', 'download', 'convert', 'import'];

/** Without a `path`, it is for every file. */
const named: { path?: string; encoding: string }[] = [];

function addNamed(text: string): string {
  const at = text.lastIndexOf('=');
  const path =
    at < 0
      ? undefined
      : text
          .slice(0, at)
          .replaceAll('\\', '/')
          .replace(/^\.\/|\/$|\.gz$/g, '');
  if (named.some((other) => other.path === path))
    throw new InvalidArgumentError('That would give one file two encodings. Write FILE=NAME for each.');
  try {
    named.push({ path, encoding: strictDecoder(text.slice(at + 1)).encoding });
  } catch (error) {
    throw new InvalidArgumentError(messageOf(error));
  }
  return text;
}

export function addEncodingOption(command: Command): void {
  if (command.commands.length > 0) command.commands.forEach(addEncodingOption);
  else if (!READ_NO_TEXT.includes(command.name()))
    command.option(
      '--encoding <[FILE=]NAME>',
      'the encoding of text that is not UTF-8, such as windows-1252; with FILE=, of that file or folder alone',
      addNamed,
    );
}

/** `path` is as the user knows it. The longest name that fits wins. */
export function withNamedEncoding(file: InputFile, path = file.name): InputFile {
  const [best] = named
    .filter((one) => one.path === undefined || `/${path}/`.includes(`/${one.path.replace(/^\//, '')}/`))
    .sort((a, b) => (b.path?.length ?? 0) - (a.path?.length ?? 0));
  return best ? { ...file, encoding: best.encoding } : file;
}
