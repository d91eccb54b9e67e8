/** Varieties of one language (pt-PT and pt-BR, zh-Hans and zh-Hant), which a corpus must not mix unasked. */
import { InputError } from '../base/errors';
import type { Languages } from '../corpus/documents';
import { baseLanguage } from '../text/language';
import { ANY_VARIETY, languageName, pairName } from './languages';

/** The files hold several varieties of a language. Each of `choices` picks one. */
export class VarietyError extends InputError {
  constructor(
    message: string,
    readonly choices: Languages[],
  ) {
    super(message);
  }
}

/** With its likely script and region, so that zh, zh-CN and zh-Hans are one. Beside pt-BR, pt means Portugal. */
function inFull(tag: string): Intl.Locale {
  return new Intl.Locale(tag === 'pt' ? 'pt-PT' : tag).maximize();
}

const isBare = (tag: string): boolean => !tag.includes('-');

function fits(tag: string, asked: string): boolean {
  const [full, { script, region }] = [inFull(tag), new Intl.Locale(asked)];
  return (!script || script === full.script) && (!region || region === full.region);
}

/** A name for each variety among tags of one language. */
export function varietiesOf(tags: readonly string[]): string[] {
  if (tags.length < 2) return [...tags];
  const name = (tag: string): string =>
    isBare(tag) && inFull(tag).region ? `${tag}-${inFull(tag).region}` : tag;
  return [...new Map(tags.map((tag) => [inFull(tag).baseName, name(tag)])).values()];
}

/**
 * Those of `tags` that belong to the varieties asked for, in the two languages of `pair`. A language that comes
 * in one variety needs no asking.
 */
export function chooseVarieties(
  where: string,
  tags: readonly string[],
  pair: Languages,
  asked: Languages | undefined,
): Set<string> {
  const askedFor = (code: string): string =>
    [asked?.source, asked?.target].find((tag) => tag && baseLanguage(tag) === code) ?? code;
  const named = { source: askedFor(pair.source), target: askedFor(pair.target) };

  function choose(side: keyof Languages): string[] {
    const [code, wanted] = [pair[side], named[side]];
    const own = [...new Set(tags)].filter((tag) => baseLanguage(tag) === code);
    if (own.every(isBare) || wanted.endsWith(ANY_VARIETY) || pair.source === pair.target) return own;
    const same = own.filter((tag) => inFull(tag).baseName === inFull(wanted).baseName);
    const chosen = isBare(wanted) ? own : same.length > 0 ? same : own.filter((tag) => fits(tag, wanted));
    if (varietiesOf(chosen).length === 1) return chosen;

    const offered = varietiesOf(own);
    const choices = [...offered, ...(offered.length > 1 ? [code + ANY_VARIETY] : [])].map((tag) => ({
      ...named,
      [side]: tag,
    }));
    const cause = `${languageName(code)} comes as ${offered.join(' and ')}${chosen.length > 0 ? '' : `, not as ${wanted}`}.`;
    const flags = choices.map((choice) => `--langs ${pairName(choice)}`).join(' or ');
    throw new VarietyError(`${where}: ${cause} Choose one (on the command line, with ${flags}).`, choices);
  }
  return new Set([...choose('source'), ...choose('target')]);
}

/**
 * The same within one file. A language that it has in one variety is let through, to be judged with the other
 * files' (see `chooseParts`).
 */
export function chooseVarietiesInFile(
  name: string,
  tags: readonly string[],
  pair: Languages,
  asked: Languages | undefined,
): Set<string> {
  const inPair = [...new Set(tags)].filter((tag) => [pair.source, pair.target].includes(baseLanguage(tag)));
  const isMixed = (tag: string): boolean =>
    varietiesOf(inPair.filter((other) => baseLanguage(other) === baseLanguage(tag))).length > 1;
  return new Set([
    ...inPair.filter((tag) => !isMixed(tag)),
    ...chooseVarieties(name, inPair.filter(isMixed), pair, asked),
  ]);
}
