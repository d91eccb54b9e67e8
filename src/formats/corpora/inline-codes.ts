/**
 * The text of a segment in XML. Its inline codes are the original document's markup and are dropped, but
 * many stand for a character: a line break, a tab, a dash, an entity.
 */
import { decodeHTML } from 'entities';
import { textOf, type XmlElement } from '../xml';

/** These hold markup, or nothing. The other inline elements (hi, g, pc, mrk) hold text. */
const CODES = new Set(['ph', 'bpt', 'ept', 'it', 'ut', 'x', 'bx', 'ex', 'sc', 'ec']);
/** TMX's `type`, XLIFF 1.2's `ctype` and XLIFF 2's `subType`, in the standards and as tools extend them. */
const PARTING_TYPE =
  /^(xlf:|x-)?(html-)?(lb|pb|cb|br|tab|(line|page|column|soft)?-?(break|return)|line-?feed|new-?line|li|p|div)$/i;
/** Markup of HTML, Word, RTF and resource files that parts two words. */
const PARTING_MARKUP =
  /<\/?(\w+:)?(br|cr|tab|lb|line-?break|hr|p|div|li|t[dhr]|h[1-6])\b|\\(line|par|tab|page|column)(?![a-z])|^(\\[nrt]|\s)+$/i;
/** RTF's control words and Word's elements for characters. */
const NAMED_CHARACTERS: [markup: RegExp, character: string][] = [
  [/\\emdash/, '—'],
  [/\\endash/, '–'],
  [/\\~/, '\xa0'],
  [/\\_|nobreakhyphen/i, '‑'],
  [/\\e[mn]space/, ' '],
  [/\\lquote/, '‘'],
  [/\\rquote/, '’'],
  [/\\ldblquote/, '“'],
  [/\\rdblquote/, '”'],
];
const ENTITIES = /^(&#?\w+;)+$/;
/** Stands for a break until it is known whether a space is already beside it. XML cannot hold this character. */
const BREAK = '\0';

/** `originals` is XLIFF 2's `originalData`, by id. */
function codeText(code: XmlElement, originals: ReadonlyMap<string, string> | undefined): string {
  const { type, ctype, subType, equiv, 'equiv-text': equivalent = equiv, dataRef = '' } = code.attributes;
  const own = code.children.filter((child) => typeof child === 'string').join('');
  // Tools put the markup itself in `equiv-text` as often as the text that it stands for.
  const markups = [own, originals?.get(dataRef) ?? '', equivalent ?? ''];
  if ([type, ctype, subType].some((name) => name && PARTING_TYPE.test(name))) return BREAK;
  for (const markup of markups) {
    if (/^\xa0+$/.test(markup)) return markup;
    if (PARTING_MARKUP.test(markup)) return BREAK;
    if (ENTITIES.test(markup)) return decodeHTML(markup);
    const named = NAMED_CHARACTERS.find(([pattern]) => pattern.test(markup));
    if (named) return named[1];
  }
  return equivalent && !/[<>{}%$\\]/.test(equivalent) ? equivalent : '';
}

function textWithBreaks(element: XmlElement, originals: ReadonlyMap<string, string> | undefined): string {
  const { name, attributes, children } = element;
  if (CODES.has(name)) return codeText(element, originals);
  // In no standard, but written by hand and by converters from HTML.
  if (name === 'br') return BREAK;
  if (name === 'cp') {
    const point = parseInt(attributes.hex ?? '', 16);
    return point >= 0x20 && point <= 0x10ffff ? String.fromCodePoint(point) : BREAK;
  }
  // A tracked deletion, as Trados and XLIFF's change tracking keep it.
  if (name === 'mrk' && /^x-(sdl-)?deleted$/.test(attributes.mtype ?? '')) return '';
  const text = children
    .map((child) => (typeof child === 'string' ? child : textWithBreaks(child, originals)))
    .join('');
  const isBlock = name === 'g' && PARTING_TYPE.test(attributes.ctype ?? '');
  return isBlock ? BREAK + text + BREAK : text;
}

export function segmentText(
  segment: XmlElement | undefined,
  originals?: ReadonlyMap<string, string>,
): string {
  if (!segment) return '';
  if (segment.children.length === 1 && typeof segment.children[0] === 'string') return segment.children[0];
  const text = textWithBreaks(segment, originals);
  if (!text.includes(BREAK)) return text;
  return text
    .split(BREAK)
    .map((piece) => piece.trim())
    .filter(Boolean)
    .join(' ');
}

/** XLIFF 2 keeps each code's markup apart from the segment. */
export function originalsOf(data: readonly XmlElement[]): Map<string, string> {
  return new Map(data.map((element) => [element.attributes.id ?? '', textOf(element)]));
}
