/** XLIFF 1.2 and 2. Each `file` element is a document. */
import { fileError } from '../../base/errors';
import { plural } from '../../base/wording';
import { stemOf } from '../file-names';
import { baseName, type InputFile } from '../input-file';
import { languageCode, languageTag } from '../languages';
import { ancestorNamed, childrenNamed, descendantsNamed, streamElements, type XmlElement } from '../xml';
import { originalsOf, segmentText } from './inline-codes';
import type { CorpusPart, CorpusReading, Segment } from './part';

const UNITS = ['trans-unit', 'unit'];

interface UnitPair {
  source: string;
  target: string;
  /** The target is marked as not yet translated, whatever it holds. */
  isPending: boolean;
}

const child = (parent: XmlElement, name: string): XmlElement | undefined => childrenNamed(parent, name)[0];

function isTranslatable(element: XmlElement | undefined): boolean {
  const translate = element?.attributes.translate;
  return !element || (translate ? translate !== 'no' : isTranslatable(element.parent));
}

/** A unit inside `bin-unit` is an image's caption and is read; gettext's header is metadata and is not. */
const isText = (unit: XmlElement): boolean =>
  isTranslatable(unit) && unit.attributes.restype !== 'x-gettext-domain-header';

function markedSegments(element: XmlElement | undefined): XmlElement[] {
  const marks = element ? descendantsNamed(element, 'mrk') : [];
  return marks.flatMap((mark) => (mark.attributes.mtype === 'seg' ? [mark] : markedSegments(mark)));
}

function version1Pairs(unit: XmlElement): UnitPair[] {
  const targetElement = child(unit, 'target');
  const [source, target] = [segmentText(child(unit, 'source')), segmentText(targetElement)];
  const state = targetElement?.attributes.state ?? '';
  // Tools leave `new` on targets that were since translated, so only a copy of the source counts.
  const isPending = (from: string, into: string): boolean =>
    state === 'needs-translation' ||
    (/^(new|needs-(l10n|adaptation))$/.test(state) && from.trim() === into.trim());

  const [sources, targets] = [child(unit, 'seg-source'), targetElement].map(markedSegments);
  const isProtected = descendantsNamed(unit, 'mrk').some(
    (mark) => mark.attributes.mtype === 'protected' && segmentText(mark) === source,
  );
  if (sources.length === 0 && isProtected) return [];
  if (sources.length === 0 || (targets.length === 0 && target.trim() !== ''))
    return [{ source, target, isPending: isPending(source, target) }];
  return sources.map((mark) => {
    const twin = targets.find(({ attributes }) => attributes.mid === mark.attributes.mid);
    const [from, into] = [segmentText(mark), segmentText(twin)];
    return { source: from, target: into, isPending: isPending(from, into) };
  });
}

function version2Pairs(unit: XmlElement): UnitPair[] {
  const data = childrenNamed(unit, 'originaldata').flatMap((parent) => childrenNamed(parent, 'data'));
  const originals = originalsOf(data);
  return childrenNamed(unit, 'segment').map((segment) => {
    const [source, target] = ['source', 'target'].map((side) => segmentText(child(segment, side), originals));
    // `initial` is also the default, so a translation may well have it.
    return {
      source,
      target,
      isPending: segment.attributes.state === 'initial' && source.trim() === target.trim(),
    };
  });
}

/** The source's and the target's tag, which in XLIFF 1.2 may differ from one `file` to the next. */
function tagsOf(unit: XmlElement): (string | undefined)[] {
  const attributes = {
    ...ancestorNamed(unit, 'xliff')?.attributes,
    ...ancestorNamed(unit, 'file')?.attributes,
  };
  return [
    attributes['source-language'] ?? attributes.srcLang,
    attributes['target-language'] ?? attributes.trgLang ?? child(unit, 'target')?.attributes['xml:lang'],
  ].map(languageTag);
}

/** A part for each pair of languages. */
export async function xliffParts(file: InputFile, { notes }: CorpusReading): Promise<CorpusPart[]> {
  /** Each unit with its `file` element's number, from 1. */
  async function* units(): AsyncGenerator<[XmlElement, number][]> {
    let current: XmlElement | undefined;
    let count = 0;
    for await (const batch of streamElements(file, UNITS))
      yield batch.map((unit) => {
        const parent = ancestorNamed(unit, 'file');
        if (parent !== current || count === 0) [current, count] = [parent, count + 1];
        return [unit, count];
      });
  }

  const documents: { tags: (string | undefined)[]; hasTargets: boolean }[] = [];
  for await (const batch of units())
    for (const [unit, number] of batch) {
      const found = (documents[number - 1] ??= { tags: tagsOf(unit), hasTargets: false });
      if (found.hasTargets || descendantsNamed(unit, 'target').length === 0) continue;
      documents[number - 1] = { tags: tagsOf(unit), hasTargets: true };
    }
  if (documents.length === 0) throw fileError(file.name, undefined, 'it holds no translation units.');

  async function* segments(key: string): AsyncGenerator<Segment[]> {
    let pending = 0;
    for await (const batch of units())
      yield batch.flatMap(([unit, number]) => {
        if (!isText(unit) || documents[number - 1].tags.join() !== key) return [];
        const id = stemOf(file.name) + (number > 1 ? `:${number}` : '');
        const pairs = unit.name === 'unit' ? version2Pairs(unit) : version1Pairs(unit);
        return pairs
          .filter(({ source, target }) => (source + target).trim() !== '')
          .map(({ source, target, isPending }) => {
            if (isPending && target.trim() !== '') pending++;
            return { document: id, source, target: isPending ? '' : target };
          });
      });
    if (pending > 0)
      notes.add(
        `${baseName(file.name)}: ${plural(pending, 'target')} marked as not yet translated ${pending > 1 ? 'are' : 'is'} read as empty.`,
      );
  }

  return [...new Map(documents.map(({ tags }) => [tags.join(), tags]))].map(([key, tags]) => ({
    format: 'XLIFF',
    files: [file.name],
    languages: { source: languageCode(tags[0]), target: languageCode(tags[1]) },
    tags: tags.filter((tag) => tag !== undefined),
    isFixed: !documents.some((found) => found.hasTargets && found.tags.join() === key),
    segments: () => segments(key),
  }));
}
