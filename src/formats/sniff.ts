/** A first look at each file: what kind it is, from how it starts. */
import { fileError, InputError } from '../base/errors';
import { isZip, unpackFiles } from './archives';
import { decodeText, NotTextError } from './decode';
import { baseName, readStart, type InputFile } from './input-file';
import { splitLines } from './lines';
import type { ReadOptions } from './reading';
import { listed } from './wording';

const HEAD_CHARACTERS = 200_000;
const DOCUMENTATION =
  /^(_?(readme|licen[cs]e|copying|notice|citation|manifest)([-_.].*)?|_about.*|.*\.(md|py|sh|pl|bib|dtd|ya?ml)|thumbs\.db)$/i;

export interface Sniffed {
  file: InputFile;
  name: string;
  kind: 'text' | 'json' | 'jsonl' | 'xml' | 'xlsx';
  /** The first lines, each whole. */
  head: string[];
}

/** Of another kind than was asked for. In a folder such a file is passed over; named, it is refused. */
class OtherKindError extends InputError {}

export function otherKind(file: { name: string }, cause: string): OtherKindError {
  return new OtherKindError(`${file.name}: ${cause}`);
}

/** An object's first key and its colon, which no sentence starts with. */
const OBJECT = String.raw`\{\s*"(?:[^"\\\n]|\\.){0,200}"\s*:`;
const JSON_START = new RegExp(
  String.raw`^\s*((\[\s*){0,2}${OBJECT}|\[\s*\[\s*"[^"]*"\s*,|(\{\s*\}|\[\s*\])\s*$)`,
);

function kindOf(name: string, start: string): Sniffed['kind'] {
  if (/^\s*<(\?xml|!doctype|!--|tmx|xliff|dataset|mteval|(src|ref|tst)set)\b/i.test(start)) return 'xml';
  // With a damaged start it is still XML, to be refused rather than read as sentences.
  if (/\.(tmx|xlf|xliff|xml|sgml?)$/i.test(name) && /<(seg|source)[\s>]/i.test(start)) return 'xml';
  if (/^\s*\{/m.test(start) && !/^\s*\[/.test(start) && /\.(jsonl|ndjson)$/i.test(name)) return 'jsonl';
  if (!JSON_START.test(start)) return /\.json$/i.test(name) ? 'json' : 'text';
  return /^\s*\{ *"[^\n]*\}\s*\n\s*\S/.test(start) ? 'jsonl' : 'json';
}

export async function sniff(file: InputFile): Promise<Sniffed> {
  const { name } = file;
  if (isZip(await readStart(file, 4))) return { file, name, kind: 'xlsx', head: [] };
  let start = '';
  for await (const piece of decodeText(file)) if ((start += piece).length > HEAD_CHARACTERS) break;
  if (start === '') return { file, name, kind: 'text', head: [''] };
  const kind = kindOf(name, start);
  const head = kind === 'json' ? [] : splitLines(start.slice(0, kind === 'xml' ? 4000 : undefined));
  if (kind !== 'xml' && start.length > HEAD_CHARACTERS && head.length > 1) head.pop();
  return { file, name, kind, head };
}

/** Collects the files that are passed over, to say so, or to explain why nothing could be read. */
export class LeftOut {
  private readonly errors: InputError[] = [];
  private readonly names: string[] = [];

  add(files: readonly { name: string }[], error?: InputError): void {
    this.names.push(...files.map(({ name }) => baseName(name)));
    if (error) this.errors.push(error);
  }

  /** Runs a reader, and passes over a file from a folder that turns out to be something else. */
  async attempt<T>(file: InputFile, read: () => Promise<T> | T): Promise<T | undefined> {
    try {
      return await read();
    } catch (error) {
      if (!file.found || !(error instanceof OtherKindError || error instanceof NotTextError)) throw error;
      this.add([file], error);
      return undefined;
    }
  }

  report(notes: Set<string>): void {
    if (this.names.length > 0) notes.add(`Left out: ${listed(this.names)}.`);
  }

  nothingRead(what: string): InputError {
    return (
      this.errors[0] ??
      new InputError(`No ${what} was found${this.names.length > 0 ? ` in ${listed(this.names)}` : ''}.`)
    );
  }
}

/** notice.en beside notice.fr is text, not a notice; news.pl beside news.en is Polish, not Perl. */
function isSideOfPair(file: InputFile, all: readonly InputFile[]): boolean {
  const stem = /^(.*\.)(?!md|py)[a-z]{2}$/.exec(file.name)?.[1];
  if (stem === undefined) return false;
  return (
    (!file.found && file.name.endsWith('.pl')) ||
    all.some((other) => other !== file && other.name.startsWith(stem) && !/\.(md|py)$/.test(other.name))
  );
}

/** A licence, read-me or script that comes with data. */
export function isDocumentation(file: InputFile, all: readonly InputFile[]): boolean {
  return all.length > 1 && DOCUMENTATION.test(baseName(file.name)) && !isSideOfPair(file, all);
}

/** Unpacks the files and looks at each. Documentation is dropped. */
export async function sniffFiles(
  files: readonly InputFile[],
  { encoding }: ReadOptions,
  leftOut: LeftOut,
): Promise<Sniffed[]> {
  const all = await unpackFiles(files);
  const seen = new Set<string>();
  const sniffed: Sniffed[] = [];
  for (const file of all) {
    if (seen.has(file.name))
      throw fileError(
        file.name,
        undefined,
        'two of the files have this name. Give each once, or rename one.',
      );
    seen.add(file.name);
    if (isDocumentation(file, all)) {
      if (!file.found) leftOut.add([file]);
      continue;
    }
    const one = await leftOut.attempt(file, () => sniff(encoding ? { ...file, encoding } : file));
    if (one) sniffed.push(one);
  }
  return sniffed;
}
