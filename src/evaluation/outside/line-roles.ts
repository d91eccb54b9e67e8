/** What each of several line-aligned files of test data is taken to hold. */
import { isIdFile, systemName } from '../../formats/corpora/aligned-groups';
import { readName } from '../../formats/file-names';
import { baseName } from '../../formats/input-file';
import { guessLanguage } from '../../formats/language-guess';
import { isStructured } from '../../formats/read-translations';
import type { Sniffed } from '../../formats/sniff';

export type LineRole = 'reference' | 'source' | 'system' | 'documents' | 'domains' | 'ignore';

export interface LineFile {
  name: string;
  role: LineRole;
}

const ROLE_WORDS: [LineRole, RegExp][] = [
  ['system', /^(hyp|hypothesis|output|sys)$/],
  ['source', /^(src|sources?)$/],
  ['reference', /^(refs?|references?|trg|tgt|target)\d*$/],
  ['domains', /^domains?$/],
];

/** A file of references alone, as in SGM, can be read like lines. */
export function isLineFile(file: Sniffed): boolean {
  const start = file.head.join('\n');
  return !isStructured(file) || isIdFile(file) || (/<refset/i.test(start) && !/<srcset/i.test(start));
}

/** By the words in their names, and then by language: a reference is never in the source's. */
export async function guessLineRoles(files: readonly Sniffed[]): Promise<LineFile[]> {
  const described = await Promise.all(
    files.map(async (file) => {
      const { words, language = await guessLanguage(file.head), pair } = readName(file.name);
      const named = ROLE_WORDS.find(([, pattern]) => words.some((word) => pattern.test(word)))?.[0];
      const role = named !== 'domains' && files.length > 1 && isIdFile(file) ? 'documents' : named;
      return { name: file.name, language, pair, role };
    }),
  );
  const unnamed = described.filter(({ role }) => !role);
  const texts = described.filter(({ role }) => !role || role === 'reference');
  const languages = new Set(texts.flatMap(({ language }) => language ?? []));
  if (languages.size > 1 && !described.some(({ role }) => role === 'source')) {
    const source = unnamed.find(({ language, pair }) => language === (pair?.source ?? 'en')) ?? unnamed.at(0);
    if (source) source.role = 'source';
  }
  const target = texts.find(({ role, language }) => role !== 'source' && language)?.language;
  return described.map(({ name, language = target, role = 'reference' }) => ({
    name,
    role: role === 'reference' && language !== target ? 'ignore' : role,
  }));
}

export function systemOf(name: string): string {
  return systemName({ name, language: readName(name).language }) || baseName(name);
}
