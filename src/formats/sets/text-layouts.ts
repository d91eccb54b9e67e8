/** Sorts the text files of contrastive sets into layouts, one for each set, and gives each file its role. */
import type { Languages } from '../../corpus/documents';
import { readName, type NameFacts } from '../file-names';
import { guessLanguage } from '../language-guess';
import { completePair } from '../languages';
import { withChosenRoles, type Field, type Role, type SetOptions } from '../reading';
import type { Sniffed } from '../sniff';
import { hasSeparator } from './found-set';

export interface Layout {
  files: Sniffed[];
  /** One for each of `files`. */
  fields: Field[];
  /** The words that the files' names share. */
  words: string[];
  languages?: Languages;
}

interface SetFile extends Sniffed, NameFacts {
  purpose: 'text' | 'context' | 'contrastive' | 'item' | 'answer';
  side?: 'source' | 'target';
  /** Sentences of context, where the name says: `c3`. */
  depth: number;
  key: string;
}

const WORDS = {
  source: /^(src|source|2to1)$/,
  target: /^(trg|tgt|target|dst|ref|reference|original|correct)$/,
  context: /^(context|contexts|ctx|prev|previous)$/,
  contrastive: /^(flipped|contrastive|contrast|incorrect|wrong)\d*$/,
  item: /^groups?$/,
  answer: /^(genders|answers?)$/,
  filler: /^(text|current|c\d)$/,
};

async function describe(sniffed: Sniffed): Promise<SetFile> {
  const facts = readName(sniffed.name);
  // Every file of MT-GenEval's contextual set has "context" in its name.
  const words = facts.words.filter(
    (word) =>
      word !== 'context' || !facts.words.some((other) => /^(geneval|2to1|flipped|original)$/.test(other)),
  );
  const has = (pattern: RegExp): boolean => words.some((word) => pattern.test(word));
  const purpose =
    (['item', 'answer', 'context', 'contrastive'] as const).find((kind) => has(WORDS[kind])) ?? 'text';
  const shared = words.filter((word) => !Object.values(WORDS).some((pattern) => pattern.test(word)));
  return {
    ...sniffed,
    ...facts,
    words: shared,
    language: facts.language ?? (await guessLanguage(sniffed.head)),
    purpose,
    side: (['source', 'target'] as const).find((side) => has(WORDS[side])),
    depth: Number(words.find((word) => /^c\d$/.test(word))?.slice(1) ?? 0),
    key: [facts.folder, facts.pair?.source, facts.pair?.target, ...shared].join(' '),
  };
}

/** How many of its first lines repeat the line before, if that is usual, as it is with a line for each candidate. */
function repeats({ head }: SetFile): number {
  const lines = head.slice(0, 300).filter((line) => line.trim() !== '');
  const count = lines.filter((line, at) => line === lines[at - 1]).length;
  return count > lines.length / 4 ? count : 0;
}

/** The source is named, or in the language asked for, or the side whose lines repeat for each candidate. */
function findSource(texts: SetFile[], wanted: Languages | undefined): SetFile | undefined {
  const open = texts.filter(({ side }) => side !== 'target').sort((a, b) => repeats(b) - repeats(a));
  return (
    open.find(({ side }) => side === 'source') ??
    open.find((file) => repeats(file) > 10 && file === open[0]) ??
    open.find(({ language }) => language && language === (wanted ?? open[0].pair)?.source) ??
    open.find((file) => repeats(file) > 0 && file === open[0]) ??
    open.find(({ head }) => hasSeparator(head[0]) && !texts.every((other) => hasSeparator(other.head[0]))) ??
    open.find(({ language }) => language === 'en') ??
    open[0]
  );
}

function layoutOf(files: SetFile[], options: SetOptions): Layout {
  const mains = files.filter(({ purpose }) => purpose === 'text' || purpose === 'contrastive');
  const plain = mains.filter(({ purpose }) => purpose === 'text');
  const texts = plain.length < 2 ? mains : plain;
  const source = findSource(texts, options.languages);
  const others = texts.filter((file) => file !== source);
  const target = others.find(({ side }) => side === 'target') ?? others[0];
  const sourceLanguage = source?.language ?? options.languages?.source ?? 'en';
  const deepest = Math.max(...files.map(({ depth }) => depth));

  function roleOf(file: SetFile): Role {
    if (file === source || file === target) return file === source ? 'source' : 'target';
    if (file.purpose === 'item' || file.purpose === 'answer') return file.purpose;
    if (file.purpose !== 'context') return file.language === sourceLanguage ? 'ignore' : 'contrastive';
    if (file.depth < deepest) return 'ignore';
    return `${file.side ?? (file.language === sourceLanguage ? 'source' : 'target')}-context`;
  }
  const guessed = files.map((file) => ({
    name: file.name,
    role: roleOf(file),
    sample: file.head.find(Boolean) ?? '',
  }));
  const fields = withChosenRoles(guessed, options.roles);
  const [from, to] = ['source', 'target'].map(
    (side) => files[fields.findIndex(({ role }) => role === side)]?.language,
  );
  return {
    files,
    fields,
    words: (source ?? files[0]).words,
    languages: completePair({ source: from, target: to }),
  };
}

export function hasRole({ fields }: Layout, role: Role): boolean {
  return fields.some((field) => field.role === role);
}

/** Layouts may be incomplete: context files alone can go with a JSON set. */
export async function findLayouts(sniffed: Sniffed[], options: SetOptions): Promise<Layout[]> {
  const files = await Promise.all(sniffed.map(describe));
  if (files.length === 0) return [];
  const isExtra = ({ purpose }: SetFile): boolean => purpose === 'item' || purpose === 'answer';
  const keys = [...new Set(files.filter((file) => !isExtra(file)).map(({ key }) => key))];
  const groups = keys.map((key) => files.filter((file) => file.key === key && !isExtra(file)));
  const whole = groups.filter(
    (group) => group.filter(({ purpose }) => purpose === 'text' || purpose === 'contrastive').length > 1,
  );
  const areAllNamed = files.every(({ file }) => !file.found);
  if (options.roles || (whole.length < 2 && areAllNamed) || (whole.length === 0 && files.length < 8))
    return [layoutOf(files, options)];

  for (const extra of files.filter(isExtra)) {
    const beside = whole.filter(([{ folder }]) => folder === extra.folder);
    (whole.find(([{ key }]) => key === extra.key) ?? (beside.length === 1 ? beside[0] : undefined))?.push(
      extra,
    );
  }
  return groups.map((group) => layoutOf(group, options));
}
