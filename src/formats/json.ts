/** JSON and JSONL, with the line of any fault. */
import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';
import type { z } from 'zod';
import { fileError } from '../base/errors';
import { countLineFeeds, readText } from './decode';
import type { InputFile } from './input-file';
import { LIMITS } from './limits';
import { streamLines } from './lines';

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Where the text first nests too deeply, or -1. */
function tooDeepAt(text: string): number {
  let depth = 0;
  for (let at = 0, inString = false; at < text.length; at++) {
    const character = text[at];
    if (character === '"') inString = !inString;
    else if (inString) at += character === '\\' ? 1 : 0;
    else if (character === ']' || character === '}') depth--;
    else if ((character === '[' || character === '{') && ++depth > LIMITS.nesting) return at;
  }
  return -1;
}

function parseJson(name: string, text: string, firstLine: number): unknown {
  const fail = (offset: number, cause: string): Error =>
    fileError(name, firstLine + countLineFeeds(text, offset), cause);
  const deep = tooDeepAt(text);
  if (deep >= 0) throw fail(deep, `it nests more than ${LIMITS.nesting} levels deep, which is the limit.`);
  try {
    return JSON.parse(text);
  } catch {
    // JSON.parse does not always say where it failed, and each browser says it differently.
    const errors: ParseError[] = [];
    parse(text, errors, { disallowComments: true });
    const { error, offset } = errors[0] ?? { offset: 0 };
    const fault =
      error &&
      printParseErrorCode(error)
        .replace(/\B[A-Z]/g, ' $&')
        .toLowerCase();
    throw fail(
      offset,
      `this is not valid JSON (${offset >= text.trimEnd().length ? 'it is cut short' : (fault ?? 'a stray character')}).`,
    );
  }
}

export async function readJson(file: InputFile): Promise<unknown> {
  return parseJson(file.name, await readText(file), 1);
}

export interface JsonLine {
  line: number;
  value: JsonObject;
}

/** In batches. Blank lines are passed over. */
export async function* streamJsonLines(file: InputFile): AsyncGenerator<JsonLine[]> {
  let line = 0;
  for await (const texts of streamLines(file)) {
    const batch: JsonLine[] = [];
    for (const text of texts) {
      line++;
      if (text.trim() === '') continue;
      const value = parseJson(file.name, text, line);
      if (!isObject(value)) throw fileError(file.name, line, 'each line must be a JSON object, in braces.');
      batch.push({ line, value });
    }
    yield batch;
  }
}

/** The value as the schema types it, or an error that says where it departs from the format. */
export function checked<T>(
  schema: z.ZodType<T>,
  value: unknown,
  name: string,
  format: string,
  line?: number,
): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  const place = path
    .map((key) => (typeof key === 'number' ? `entry ${key + 1}` : `“${String(key)}”`))
    .join(' › ');
  throw fileError(name, line, `${place || 'this'} does not follow the ${format} format (${message}).`);
}
