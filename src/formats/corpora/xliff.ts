/** XLIFF 1.2 and 2. Each `file` element is a document. */
import { fileError } from '../../base/errors';
import { stemOf } from '../file-names';
import type { InputFile } from '../input-file';
import { languageCode } from '../languages';
import { firstItems } from '../tables/table';
import {
  ancestorNamed,
  childrenNamed,
  descendantsNamed,
  streamElements,
  textOf,
  type XmlElement,
} from '../xml';
import type { CorpusPart, Segment } from './part';

const UNITS = ['trans-unit', 'unit'];

function isTranslatable(element: XmlElement | undefined): boolean {
  const translate = element?.attributes.translate;
  return !element || (translate ? translate !== 'no' : isTranslatable(element.parent));
}

function markedSegments(element: XmlElement | undefined): XmlElement[] {
  const marks = element ? descendantsNamed(element, 'mrk') : [];
  return marks.flatMap((mark) => (mark.attributes.mtype === 'seg' ? [mark] : markedSegments(mark)));
}

function pairsOf(unit: XmlElement): [source: string, target: string][] {
  const child = (parent: XmlElement, name: string): XmlElement | undefined => childrenNamed(parent, name)[0];
  const whole = (parent: XmlElement): [string, string] => [
    textOf(child(parent, 'source')),
    textOf(child(parent, 'target')),
  ];
  if (unit.name === 'unit') return childrenNamed(unit, 'segment').map(whole);

  const [sources, targets] = ['seg-source', 'target'].map((name) => markedSegments(child(unit, name)));
  const isProtected = descendantsNamed(unit, 'mrk').some(
    (mark) => mark.attributes.mtype === 'protected' && textOf(mark) === whole(unit)[0],
  );
  if (sources.length === 0 && isProtected) return [];
  if (sources.length === 0 || (targets.length === 0 && textOf(child(unit, 'target')).trim() !== ''))
    return [whole(unit)];
  return sources.map((mark) => [
    textOf(mark),
    textOf(targets.find(({ attributes }) => attributes.mid === mark.attributes.mid)),
  ]);
}

export async function xliffPart(file: InputFile): Promise<CorpusPart> {
  const start = await firstItems(streamElements(file, UNITS), 500);
  if (start.length === 0) throw fileError(file.name, undefined, 'it holds no translation units.');
  const attributes = {
    ...ancestorNamed(start[0], 'xliff')?.attributes,
    ...ancestorNamed(start[0], 'file')?.attributes,
  };
  const languages = {
    source: languageCode(attributes['source-language'] ?? attributes.srcLang),
    target: languageCode(attributes['target-language'] ?? attributes.trgLang),
  };

  async function* segments(): AsyncGenerator<Segment[]> {
    let current: XmlElement | undefined;
    let count = 0;
    for await (const units of streamElements(file, UNITS))
      yield units.filter(isTranslatable).flatMap((unit) => {
        const parent = ancestorNamed(unit, 'file');
        if (parent !== current) [current, count] = [parent, count + 1];
        const id = stemOf(file.name) + (count > 1 ? `:${count}` : '');
        return pairsOf(unit)
          .filter(([source, target]) => (source + target).trim() !== '')
          .map(([source, target]) => ({ document: id, source, target }));
      });
  }
  const isFixed = start.every((unit) => descendantsNamed(unit, 'target').length === 0);
  return { format: 'XLIFF', files: [file.name], languages, isFixed, segments };
}
