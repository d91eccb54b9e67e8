/** Any files that hold contrastive sets, in any order. Items and candidates keep the order of score files. */
import { fileError, InputError } from '../base/errors';
import { plural } from '../base/wording';
import { countCandidates } from '../corpus/contrastive';
import { DETOKENISED, detokeniseItem } from '../corpus/detokenise';
import type { Languages } from '../corpus/documents';
import { readName, wordsOf } from './file-names';
import { baseName, type InputFile } from './input-file';
import { guessLanguage } from './language-guess';
import { basePair, completePair } from './languages';
import { checkChosenRoles, type SetOptions } from './reading';
import { findSets } from './sets/find-sets';
import type { FoundSet } from './sets/found-set';
import { LeftOut, sniffFiles } from './sniff';
import { listed } from './wording';

async function languagesOf(set: FoundSet): Promise<Languages | undefined> {
  if (set.languages) return set.languages;
  const source = await guessLanguage(set.items.map((item) => item.source));
  const target = await guessLanguage(set.items.map((item) => item.candidates[0] ?? item.reference ?? ''));
  return completePair({ source, target }) ?? readName(set.files[0]).pair;
}

/** Every set among the files: a folder of ContraCAT templates has several. */
export async function readContrastiveSets(
  files: readonly InputFile[],
  { languages: asked, ...others }: SetOptions = {},
): Promise<FoundSet[]> {
  const options = { ...others, languages: asked && basePair(asked) };
  const notes = new Set<string>();
  const leftOut = new LeftOut();
  const all = await findSets(await sniffFiles(files, options, leftOut), options, notes, leftOut);
  if (all.length === 0) throw leftOut.nothingRead('contrastive set');
  leftOut.report(notes);
  checkChosenRoles(
    all.flatMap(({ fields }) => fields),
    options.roles,
  );
  for (const set of all) {
    if (set.items.length === 0) throw fileError(set.files[0], undefined, 'it holds no items.');
    set.languages = await languagesOf(set);
    set.notes = new Set([...notes, ...set.notes]);
    if (!options.detokenise) continue;
    set.items = set.items.map((item) => detokeniseItem(item, options.languages ?? set.languages));
    set.notes.add(DETOKENISED);
  }

  const { languages, set: name } = options;
  const inLanguages = all.filter(
    (set) => set.languages?.source === languages?.source && set.languages?.target === languages?.target,
  );
  // A set is passed over only where it is known to be in other languages.
  const sets = !languages
    ? all
    : all
        .filter((set) => inLanguages.length === 0 || !set.languages || inLanguages.includes(set))
        .map((set) => ({ ...set, languages }));
  if (name === undefined) return sets;
  const exact = sets.filter((set) => set.name === name);
  const named =
    exact.length > 0 ? exact : sets.filter((set) => set.name.toLowerCase().includes(name.toLowerCase()));
  if (named.length === 0)
    throw new InputError(`No set is called “${name}”. The files hold ${described(sets)}.`);
  return named;
}

function described(sets: FoundSet[]): string {
  return listed(
    sets.map(({ name, items }) => `${name} (${plural(items.length, 'item')})`),
    20,
  );
}

/** The sets of the right size for a file of scores or translations, and of those the ones named most like it. */
function matching(sets: FoundSet[], { name, lines }: NonNullable<SetOptions['goesWith']>): FoundSet[] {
  const sized = sets.filter(({ items }) => items.length === lines || countCandidates(items) === lines);
  const words = wordsOf(baseName(name));
  const likeness = sized.map((set) => wordsOf(set.name).filter((word) => words.includes(word)).length);
  return sized.filter((_, at) => likeness[at] === Math.max(...likeness));
}

/** The one set that the files hold, or that `options.set` or `options.goesWith` picks out. */
export async function readContrastiveSet(
  files: readonly InputFile[],
  options: SetOptions = {},
): Promise<FoundSet> {
  const sets = await readContrastiveSets(files, options);
  const chosen = sets.length > 1 && options.goesWith ? matching(sets, options.goesWith) : sets;
  if (chosen.length === 1) return chosen[0];
  const { name, lines } = options.goesWith ?? {};
  const unmatched =
    chosen.length === 0 && lines !== undefined ? ` None fits the ${plural(lines, 'line')} of ${name}.` : '';
  throw new InputError(
    `The files hold ${sets.length} sets: ${described(sets)}.${unmatched} Choose one (on the command line, with --set NAME).`,
  );
}
