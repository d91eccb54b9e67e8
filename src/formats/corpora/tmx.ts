/** TMX. The standard has no documents; they are taken from ids such as `talk:12`, or from a property. */
import { fileError } from '../../base/errors';
import { plural } from '../../base/wording';
import type { InputFile } from '../input-file';
import { languageCode } from '../languages';
import { firstItems } from '../tables/table';
import { childrenNamed, streamElements, textOf, type XmlElement } from '../xml';
import type { CorpusPart, CorpusReading, Segment } from './part';

const DOCUMENT_PROPERTY = /^(x-|txt::|att::)?(doc|document)([ ._-]*(id|no\.?|name))?$/i;

const tagOf = ({ attributes }: XmlElement): string | undefined => attributes['xml:lang'] ?? attributes.lang;

function documentOf(unit: XmlElement): string | undefined {
  const property = childrenNamed(unit, 'prop').find(({ attributes }) =>
    DOCUMENT_PROPERTY.test(attributes.type ?? ''),
  );
  return property ? textOf(property).trim() : /^(.+):\d+$/.exec(unit.attributes.tuid ?? '')?.[1];
}

export async function tmxPart(file: InputFile, { options, notes }: CorpusReading): Promise<CorpusPart> {
  const start = await firstItems(streamElements(file, ['header', 'tu']), 2000);
  const codes = new Map<string | undefined, string | undefined>();
  function languageOf(variant: XmlElement): string | undefined {
    const tag = tagOf(variant);
    if (!codes.has(tag)) codes.set(tag, languageCode(tag));
    return codes.get(tag);
  }
  const present = [
    ...new Set(
      start.flatMap((unit) => childrenNamed(unit, 'tuv').flatMap((variant) => languageOf(variant) ?? [])),
    ),
  ];
  if (present.length === 0) throw fileError(file.name, undefined, 'it holds no translation units.');

  const wanted = options.languages;
  const isOffered = wanted && present.includes(wanted.source) && present.includes(wanted.target);
  if (!isOffered && present.length > 2)
    throw fileError(
      file.name,
      undefined,
      `it holds ${present.join(', ')}. Choose two of them (on the command line, with --langs).`,
    );
  const declared = languageCode(start[0].attributes.srclang);
  const source = isOffered ? wanted.source : (present.find((code) => code === declared) ?? present[0]);
  const target = isOffered ? wanted.target : present.find((code) => code !== source);

  async function* segments(): AsyncGenerator<Segment[]> {
    let [lacking, run] = [0, 0];
    for await (const units of streamElements(file, ['tu']))
      yield units.flatMap((unit): Segment[] => {
        const variants = childrenNamed(unit, 'tuv');
        const sourceVariant = variants.find((variant) => languageOf(variant) === source);
        // Two varieties of one language, such as en-US and en-GB, have one code.
        const targetVariant = variants.find(
          (variant) => variant !== sourceVariant && languageOf(variant) === (target ?? source),
        );
        if (!sourceVariant || (target && !targetVariant)) {
          [lacking, run] = [lacking + 1, run + 1];
          return [];
        }
        const [sourceText, targetText] = [sourceVariant, targetVariant].map((variant) =>
          textOf(variant && childrenNamed(variant, 'seg')[0]),
        );
        return [{ document: documentOf(unit) ?? run, source: sourceText, target: targetText }];
      });
    if (lacking > 0) notes.add(`Left out: ${plural(lacking, 'unit')} with only one of the two languages.`);
  }
  const isLoose = !start.some((unit) => documentOf(unit) !== undefined);
  return {
    format: 'TMX',
    files: [file.name],
    languages: { source, target },
    isLoose,
    isFixed: !target,
    segments,
  };
}
