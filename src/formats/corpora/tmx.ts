/** TMX. The standard has no documents; they are taken from ids such as `talk:12`, or from a property. */
import { fileError } from '../../base/errors';
import { plural } from '../../base/wording';
import { cached } from '../../text/cached';
import { baseLanguage } from '../../text/language';
import type { InputFile } from '../input-file';
import { languageTag } from '../languages';
import { firstItems } from '../tables/table';
import { chooseVarietiesInFile, varietiesOf } from '../varieties';
import { childrenNamed, streamElements, textOf, type XmlElement } from '../xml';
import { segmentText } from './inline-codes';
import type { CorpusPart, CorpusReading, Segment } from './part';

const DOCUMENT_PROPERTY = /^(x-|txt::|att::)?(doc|document)([ ._-]*(id|no\.?|name))?$/i;
const SAMPLE_UNITS = 2000;

function documentOf(unit: XmlElement): string | undefined {
  const property = childrenNamed(unit, 'prop').find(({ attributes }) =>
    DOCUMENT_PROPERTY.test(attributes.type ?? ''),
  );
  return property ? textOf(property).trim() : /^(.+):\d+$/.exec(unit.attributes.tuid ?? '')?.[1];
}

const tidyTag = cached(languageTag);
const tagOf = ({ attributes }: XmlElement): string =>
  tidyTag(attributes['xml:lang'] ?? attributes.lang ?? '') ?? '';
const tagsIn = (unit: XmlElement): string[] => childrenNamed(unit, 'tuv').map(tagOf).filter(Boolean);

/** Every tag in the file, for when its start lacks a language that was asked for. */
async function allTags(file: InputFile): Promise<Set<string>> {
  const tags = new Set<string>();
  for await (const units of streamElements(file, ['tu']))
    for (const tag of units.flatMap(tagsIn)) tags.add(tag);
  return tags;
}

export async function tmxPart(file: InputFile, { asked, notes }: CorpusReading): Promise<CorpusPart> {
  const start = await firstItems(streamElements(file, ['header', 'tu']), SAMPLE_UNITS);
  let seen = new Set(start.flatMap(tagsIn));
  if (seen.size === 0) throw fileError(file.name, undefined, 'it holds no translation units.');
  const wanted = asked ? [asked.source, asked.target] : [];
  const isSeen = (tag: string): boolean => seen.has(tag) || [...seen].map(baseLanguage).includes(tag);
  if (start.length === SAMPLE_UNITS && !wanted.every(isSeen)) seen = await allTags(file);

  const codes = [...new Set([...seen].map(baseLanguage))];
  const isOffered = asked && wanted.every((tag) => codes.includes(baseLanguage(tag)));
  if (!isOffered && codes.length > 2)
    throw fileError(
      file.name,
      undefined,
      `it holds ${codes.join(', ')}. Choose two of them (on the command line, with --langs).`,
    );
  const declared = languageTag(start[0].attributes.srclang) ?? '';
  const declaredFirst = (names: string[], first: string): string[] =>
    names.toSorted((a, b) => Number(b === first) - Number(a === first));
  const [source, target] = isOffered
    ? wanted.map(baseLanguage)
    : declaredFirst(codes, baseLanguage(declared));

  /** The tags that count as the source and as the target. */
  function sidesOf(tags: string[]): string[][] {
    if (target && target !== source) {
      const chosen = [...chooseVarietiesInFile(file.name, tags, { source, target }, asked)];
      return [source, target].map((code) => chosen.filter((tag) => baseLanguage(tag) === code));
    }
    // From one variety into another, such as en-US into en-GB.
    const own = declaredFirst(
      tags.filter((tag) => baseLanguage(tag) === source),
      declared,
    );
    if (asked && wanted.every((tag) => own.includes(tag))) return wanted.map((tag) => [tag]);
    if (own.length > 2)
      throw fileError(
        file.name,
        undefined,
        `it holds ${own.join(', ')}. Choose two of them (on the command line, with --langs).`,
      );
    return [own.slice(0, 1), own.slice(-1)];
  }
  let sides = sidesOf([...seen]);
  const hasTarget = target !== undefined || varietiesOf([...seen]).length > 1;

  async function* segments(): AsyncGenerator<Segment[]> {
    let [lacking, run] = [0, 0];
    for await (const units of streamElements(file, ['tu']))
      yield units.flatMap((unit): Segment[] => {
        const variants = childrenNamed(unit, 'tuv');
        const tags = variants.map(tagOf);
        // A tag that first appears far into the file may be a second variety, or another spelling of the first.
        for (const tag of tags) if (tag && !seen.has(tag)) sides = sidesOf([...seen.add(tag)]);
        const sourceAt = tags.findIndex((tag) => sides[0].includes(tag));
        const targetAt = tags.findIndex((tag, at) => at !== sourceAt && sides[1].includes(tag));
        if (sourceAt < 0 || (hasTarget && targetAt < 0)) {
          [lacking, run] = [lacking + 1, run + 1];
          return [];
        }
        const [sourceText, targetText] = [sourceAt, targetAt].map((at) =>
          at < 0 ? '' : segmentText(childrenNamed(variants[at], 'seg')[0]),
        );
        return [{ document: documentOf(unit) ?? run, source: sourceText, target: targetText }];
      });
    if (lacking > 0) notes.add(`Left out: ${plural(lacking, 'unit')} without both of the two languages.`);
  }
  return {
    format: 'TMX',
    files: [file.name],
    languages: { source, target: hasTarget ? (target ?? source) : undefined },
    tags: sides.flat(),
    isLoose: !start.some((unit) => documentOf(unit) !== undefined),
    isFixed: !target,
    segments,
  };
}
