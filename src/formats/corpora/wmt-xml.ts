/** WMT XML, in use since 2021: each `doc` holds its `src`, `ref` and `hyp` versions. */
import type { InputFile } from '../input-file';
import { languageCode, languageTag } from '../languages';
import { ancestorNamed, childrenNamed, descendantsNamed, streamElements } from '../xml';
import { segmentText } from './inline-codes';
import type { Version } from './test-sets';

const SIDES = { src: 'source', ref: 'reference', hyp: 'output' } as const;

export async function readWmtXml(file: InputFile): Promise<Version[]> {
  const versions: Version[] = [];
  for await (const batch of streamElements(file, ['doc']))
    for (const doc of batch)
      for (const [tag, side] of Object.entries(SIDES))
        for (const element of childrenNamed(doc, tag)) {
          const { translator, system, lang, language } = element.attributes;
          versions.push({
            format: 'WMT XML',
            file: file.name,
            line: element.line,
            set: ['dataset', 'collection'].map((name) => ancestorNamed(doc, name)?.attributes.id).join('/'),
            document: doc.attributes.id ?? `line ${doc.line}`,
            side,
            author: translator ?? system ?? tag,
            language: languageCode(lang ?? language),
            tag: languageTag(lang ?? language),
            domain: doc.attributes.domain,
            segments: descendantsNamed(element, 'seg').map((seg) => [
              seg.attributes.id ?? '',
              segmentText(seg),
            ]),
          });
        }
  return versions;
}
