/**
 * WMT's SGM and IWSLT's `mteval` XML. Neither is reliably XML: tags may be in capitals, attributes repeated or
 * unquoted, and a segment may hold a bare & or <unk>. So only the known tags are tags, and the rest is text.
 */
import { decodeHTMLStrict } from 'entities';
import { fileError } from '../../base/errors';
import { countLineFeeds, readText } from '../decode';
import { readName, stemOf, tagIn } from '../file-names';
import type { InputFile } from '../input-file';
import { languageCode, languageTag } from '../languages';
import type { Version } from './test-sets';

const TAG = /<(\/?)(srcset|refset|tstset|doc|seg)(?=[\s/>])([^<>]*)>/gi;
const SIDES: Record<string, Version['side']> = { srcset: 'source', refset: 'reference', tstset: 'output' };

export const isSgmRoot = (root: string): boolean => /^(mteval|(src|ref|tst)set)$/.test(root);

function unescape(text: string): string {
  // The odd pieces are CDATA.
  return text
    .split(/<!\[CDATA\[(.*?)\]\]>/s)
    .map((piece, at) => (at % 2 ? piece : decodeHTMLStrict(piece)))
    .join('');
}

function attributesOf(text: string): Record<string, string | undefined> {
  const pairs = [...text.matchAll(/\b(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s/]+))/g)];
  // Where a submission repeats `sysid`, the first is its own and the second was copied from the source.
  return Object.fromEntries(
    pairs.reverse().map(([, name, a, b, c]) => [name.toLowerCase(), unescape(a ?? b ?? c)]),
  );
}

export async function readSgm(file: InputFile): Promise<Version[]> {
  const text = await readText(file);
  const format = /<mteval/i.test(text.slice(0, 1000)) ? 'IWSLT XML' : 'WMT SGM';
  const named = readName(file.name);
  const versions: Version[] = [];
  let set: { side: Version['side']; attributes: Record<string, string | undefined> } | undefined;
  let segment: { id: string; start: number; line: number } | undefined;
  let [line, counted] = [1, 0];
  let inDocument = false;

  for (const match of text.matchAll(TAG)) {
    line += countLineFeeds(text.slice(counted, match.index));
    counted = match.index;
    const [whole, slash, tag, rest] = match;
    const name = tag.toLowerCase();
    if (segment) {
      if (!slash || name !== 'seg') break;
      versions.at(-1)?.segments.push([segment.id, unescape(text.slice(segment.start, match.index))]);
      segment = undefined;
    } else if (slash) {
      if (name === 'seg') throw fileError(file.name, line, '</seg> closes a segment that was never opened.');
      inDocument = false;
    } else if (name === 'seg') {
      if (!inDocument) throw fileError(file.name, line, 'this <seg> is outside any <doc>.');
      const id = attributesOf(rest).id ?? '';
      if (rest.endsWith('/')) versions.at(-1)?.segments.push([id, '']);
      else segment = { id, start: match.index + whole.length, line };
    } else if (name !== 'doc') set = { side: SIDES[name], attributes: attributesOf(rest) };
    else if (set) {
      const { docid, sysid, genre } = attributesOf(rest);
      const { setid, srclang, trglang, refid } = set.attributes;
      const author = set.attributes.sysid ?? refid ?? sysid;
      inDocument = true;
      versions.push({
        format,
        file: file.name,
        line,
        set: setid ?? '',
        document: docid ?? String(versions.length + 1),
        side: set.side,
        author: author && author !== 'ref' ? author : stemOf(file.name),
        language: languageCode(set.side === 'source' ? srclang : trglang) ?? named.language,
        tag:
          languageTag(set.side === 'source' ? srclang : trglang) ??
          (named.language && tagIn(named, named.language)),
        domain: genre,
        segments: [],
      });
    }
  }
  if (segment) throw fileError(file.name, segment.line, '<seg> is never closed.');
  if (inDocument)
    throw fileError(file.name, versions.at(-1)?.line, '<doc> is never closed: the file is cut short.');
  return versions;
}
