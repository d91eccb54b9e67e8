/** Sorts plain text files into groups that run line for line, and gives each file its role. */
import { InputError } from '../../base/errors';
import type { Languages } from '../../corpus/documents';
import { readName, stemOf, tagIn, type NameFacts } from '../file-names';
import { baseName } from '../input-file';
import { guessLanguage } from '../language-guess';
import { completePair } from '../languages';
import { MAPPING_ADVICE, MappingError, namesField, withChosenRoles, type Field, type Role } from '../reading';
import type { LeftOut, Sniffed } from '../sniff';
import { chooseVarietiesInFile } from '../varieties';
import { listed } from '../wording';
import { kindOfLine } from './markers';
import type { CorpusReading } from './part';
import { comesInRuns, looksLikeIds, OPUS_PATH } from './table-columns';

export const FILTER_MARK = '_IGNORE_FOR_EVAL_';

export interface TextFile extends Sniffed, NameFacts {
  /** What its name or its contents suggest. DiaBLa's `filter` marks the source lines that have no reference. */
  hint?: 'source' | 'target' | 'output' | 'document' | 'filter';
  /** The same for files that belong together. */
  key: string;
}

export interface AlignedGroup {
  files: TextFile[];
  /** One for each of `files`. */
  fields: Field[];
  filter?: TextFile;
}

const HINTS: [TextFile['hint'], RegExp][] = [
  ['source', /^(src|source|sources|orig|input)$/],
  ['target', /^(ref|refs|reference|references|trg|tgt|target|dst)\d?$|^ref[a-e]$/],
  ['output', /^(hyp|hypothesis|output|sys)$/],
];
/** WMT keeps each role in a folder: `sources/en-de.txt`, `system-outputs/en-de/NAME.txt`. */
const ROLE_FOLDER = /(?:^|\/)(sources|references|documents|system-outputs(?:\/[^/]+)?)$/;
const WMT_DOMAIN = /^(canary|news|social|speech|literary)$/;
const ID_WORDS = /^(ids?|docids?|docs|documents?|meta|eval|filter)$/;

/** The document that a line of an id file names. WMT's `.docs` files put the domain first. */
export function idColumn(head: readonly string[]): number {
  const rows = head.filter((line) => line.trim() !== '').map((line) => line.split('\t'));
  const kinds = (at: number): number => new Set(rows.map((cells) => cells[at])).size;
  const isDomainFirst = rows.every(
    (cells) => cells.length === 2 && /^[a-z-]+$/i.test(cells[0]) && !/^\d+$/.test(cells[1]),
  );
  if (!isDomainFirst) return 0;
  if (rows.every(([domain]) => WMT_DOMAIN.test(domain))) return 1;
  return kinds(1) >= kinds(0) && comesInRuns(rows.map((cells) => cells[1])) ? 1 : 0;
}

export function isIdFile({ name, head }: Sniffed): boolean {
  const rows = head.filter((line) => line.trim() !== '').map((line) => line.split('\t'));
  const ids = rows.map((cells) => cells[0].trim());
  const holdsText = rows.some((cells) =>
    cells.slice(1).some((cell) => /\p{L}\S* \p{L}|[^\0-\x7f]/u.test(cell)),
  );
  if (ids.length === 0 || (holdsText && !/\.(ids|meta|docs)$/.test(name))) return false;
  const { words, language } = readName(name);
  if (OPUS_PATH.test(ids[0]) || /\.(ids|docids?|meta|docs)$/.test(name)) return true;
  if (words.some((word) => ID_WORDS.test(word)))
    return ids.every((id) => !/\s/.test(id)) && (!language || looksLikeIds(ids));
  return !language && looksLikeIds(ids) && comesInRuns(ids) && rows.every((cells) => cells.length === 1);
}

function inRoleFolder(sniffed: Sniffed, facts: NameFacts): TextFile | undefined {
  const [whole, role] = ROLE_FOLDER.exec(facts.folder) ?? [];
  const { pair } = role?.includes('/') ? readName(role) : facts;
  if (!whole || !pair) return undefined;
  const hint =
    role === 'sources'
      ? 'source'
      : role === 'references'
        ? 'target'
        : role === 'documents'
          ? 'document'
          : 'output';
  const language = hint === 'document' ? undefined : hint === 'source' ? pair.source : pair.target;
  const folder = facts.folder.slice(0, -whole.length);
  const key = [folder, pair.source, pair.target].join(' ');
  return { ...sniffed, ...facts, folder, pair, language, hint, key };
}

async function describe(sniffed: Sniffed): Promise<TextFile> {
  const facts = readName(sniffed.name);
  const placed = inRoleFolder(sniffed, facts);
  if (placed) return placed;
  let { words } = facts;
  let hint: TextFile['hint'];
  if (sniffed.head.includes(FILTER_MARK)) hint = 'filter';
  else if (isIdFile(sniffed)) hint = 'document';
  else {
    const at = words.findLastIndex((word) => HINTS.some(([, pattern]) => pattern.test(word)));
    hint = HINTS.find(([, pattern]) => pattern.test(words[at] ?? ''))?.[0];
    // After "hyp" comes a system's name, and after "ref" perhaps a translator's letter.
    if (hint)
      words = words.filter(
        (word, index) => index < at || (index > at && hint !== 'output' && word.length > 1),
      );
  }
  const isText = hint !== 'filter' && hint !== 'document';
  const language = isText ? (facts.language ?? (await guessLanguage(sniffed.head))) : undefined;
  const key = [
    facts.folder,
    facts.pair?.source,
    facts.pair?.target,
    ...words.filter((word) => isText || !ID_WORDS.test(word)),
  ].join(' ');
  return { ...sniffed, ...facts, language, hint, key };
}

function fieldOf({ name, head }: TextFile, role: Role): Field {
  return { name, role, sample: head.find((line) => kindOfLine(line.trim(), true, false) === 'text') ?? '' };
}

function chooseSides(
  texts: TextFile[],
  wanted: Languages | undefined,
  all: TextFile[],
): [TextFile | undefined, TextFile | undefined] {
  const inLanguage = (code: string): TextFile[] => texts.filter(({ language }) => language === code);
  for (const pair of [wanted, texts[0]?.pair]) {
    if (!pair || pair.source === pair.target) continue;
    const source =
      inLanguage(pair.source).find(({ hint }) => hint === 'source') ?? inLanguage(pair.source)[0];
    const [target] = inLanguage(pair.target);
    const contradictsNames = pair !== wanted && (target?.hint === 'source' || source?.hint === 'target');
    if (source && target && !contradictsNames) return [source, target];
  }
  const offered = [...new Set(texts.flatMap(({ language }) => language ?? []))];
  if (offered.length > 2)
    throw new MappingError(
      `The files are in ${offered.join(', ')}. Choose two of these languages (on the command line, with --langs).`,
      all.map((file) =>
        fieldOf(file, file.hint === 'document' ? 'document' : file.hint === 'source' ? 'source' : 'ignore'),
      ),
    );
  const unnamed = texts.filter(({ hint }) => hint !== 'target');
  const source =
    texts.find(({ hint }) => hint === 'source') ??
    unnamed.find(({ file, language }) => file.found && language === 'en') ??
    unnamed[0] ??
    texts[0];
  return [source, texts.find((file) => file !== source)];
}

/** The files in a variety other than the one that was asked for: `a.pt-PT` beside `a.pt-BR`. */
function otherVarieties(
  texts: TextFile[],
  sides: (TextFile | undefined)[],
  asked: Languages | undefined,
): TextFile[] {
  const pair = completePair({ source: sides[0]?.language, target: sides[1]?.language });
  if (!pair) return [];
  const inPair = texts.filter(({ language }) => language === pair.source || language === pair.target);
  // A file that does not name its variety, such as a system's output, is taken to be in the one that is named.
  const tags = inPair.map((file) => tagIn(file, file.language ?? ''));
  const isNamed = (at: number): boolean => tags[at].includes('-') || !inPair[at].hint;
  const where = listed(
    inPair.map(({ name }) => baseName(name)),
    3,
  );
  const chosen = chooseVarietiesInFile(
    where,
    tags.filter((_, at) => isNamed(at)),
    pair,
    asked,
  );
  return inPair.filter((_, at) => isNamed(at) && !chosen.has(tags[at]));
}

function assignRoles(members: TextFile[], { options, asked }: CorpusReading): AlignedGroup {
  const files = members.filter(({ hint }) => hint !== 'filter');
  const chosen = (role: Role): TextFile | undefined =>
    files.find(({ name }) =>
      Object.entries(options.roles ?? {}).some(([key, value]) => value === role && namesField(key, name)),
    );
  const isChosen = (file: TextFile): boolean =>
    Object.keys(options.roles ?? {}).some((key) => namesField(key, file.name));
  const texts = files.filter(({ hint }) => hint !== 'document' && hint !== 'output');
  const free = texts.filter((file) => !isChosen(file));
  let [source, target] = [chosen('source'), chosen('target')];
  let foreign: TextFile[] = [];
  if (!source && !target) {
    foreign = otherVarieties(free, chooseSides(free, options.languages, files), asked);
    [source, target] = chooseSides(
      free.filter((file) => !foreign.includes(file)),
      options.languages,
      files,
    );
  } else if (!source) source = free.find(({ hint }) => hint === 'source') ?? free[0];
  else if (!target && free.length === 1) [target] = free;

  const guessed = files.map((file): Field => {
    if (file === source || file === target) return fieldOf(file, file === source ? 'source' : 'target');
    if (file.hint === 'document')
      return fieldOf(file, file === files.find(({ hint }) => hint === 'document') ? 'document' : 'ignore');
    const isInTarget =
      !foreign.includes(file) && (!file.language || !target?.language || file.language === target.language);
    return fieldOf(
      file,
      !isInTarget || file.hint === 'source' ? 'ignore' : file.hint === 'output' ? 'output' : 'reference',
    );
  });
  const fields = withChosenRoles(guessed, options.roles);
  if (!fields.some(({ role }) => role === 'source'))
    throw new MappingError(
      `Which of ${listed(files.map(({ name }) => baseName(name)))} is the source text? ${MAPPING_ADVICE}`,
      fields,
    );
  return { files, fields, filter: members.find(({ hint }) => hint === 'filter') };
}

/** `hasOthers`: other files hold a corpus, so a text file that pairs with none is not one to translate. */
export async function groupTextFiles(
  sniffed: Sniffed[],
  reading: CorpusReading,
  hasOthers: boolean,
  leftOut: LeftOut,
): Promise<AlignedGroup[]> {
  const { options } = reading;
  const files = await Promise.all(sniffed.map(describe));
  const isText = ({ hint }: TextFile): boolean => hint !== 'document' && hint !== 'filter';
  const texts = files.filter(isText);
  if (texts.length === 0 && files.length > 0 && !hasOthers)
    throw new InputError(`${files[0].name}: it holds document ids and no text. Give the text files as well.`);

  let groups = [...new Set(texts.map(({ key }) => key))].map((key) =>
    texts.filter((file) => file.key === key),
  );
  const lone = groups.filter((group) => group.length === 1).flat();
  const languages = new Set(lone.map(({ language }) => language));
  const isMonolingual =
    languages.size === 1 && !languages.has(undefined) && !lone.some(({ hint }) => hint === 'target');
  const named = lone.filter(({ file }) => !file.found);
  const sources = Object.values(options.roles ?? {}).filter((role) => role === 'source');
  if (sources.length === 1 && lone.length > 0 && !hasOthers) groups = [texts];
  else if (lone.length < texts.length || hasOthers) {
    groups = groups.filter((group) => group.length > 1);
    if (named.length === 2 && !isMonolingual) groups.push(named);
    else if (named.length > 0)
      throw new MappingError(
        `${named[0].name}: no other file pairs with it. ${MAPPING_ADVICE}`,
        files.map((file) => fieldOf(file, 'ignore')),
      );
    leftOut.add(lone.filter(({ file }) => file.found));
  } else if (lone.length > 1 && (!isMonolingual || (lone.length === 2 && named.length === 2))) {
    if (lone.length > 2 && !options.languages && !lone.some(({ hint }) => hint === 'source'))
      throw new MappingError(
        `The names of ${listed(lone.map(({ name }) => baseName(name)))} do not tell how they pair up. ${MAPPING_ADVICE}`,
        files.map((file) => fieldOf(file, 'ignore')),
      );
    groups = [lone];
  }

  const members = groups.map((group) => [...group]);
  for (const extra of files.filter((file) => !isText(file))) {
    const beside = members.filter(([{ folder }]) => folder === extra.folder);
    const home =
      members.find(([{ key }]) => key === extra.key) ??
      (members.length === 1 ? members[0] : beside.length === 1 ? beside[0] : undefined);
    if (home) home.push(extra);
    else leftOut.add([extra]);
  }
  return members.map((group) => assignRoles(group, reading));
}

/** "Online-W" from `news.en-de.hyp.Online-W.de`. */
export function systemName({ name, language }: Pick<TextFile, 'name' | 'language'>): string {
  return stemOf(name)
    .replace(/^.*\bhyp[._-]/, '')
    .replace(new RegExp(`\\.${language}$`), '');
}
