/** Streams the chosen elements of an XML file, each as a small tree. Nothing outside the file is ever fetched. */
import { Parser } from 'htmlparser2';
import { fileError } from '../base/errors';
import { plural } from '../base/wording';
import { decodeText } from './decode';
import type { InputFile } from './input-file';
import { LIMITS } from './limits';

export interface XmlElement {
  /** In lower case, without a namespace prefix. */
  name: string;
  attributes: Record<string, string | undefined>;
  /** Filled only in and below a chosen element. */
  children: (XmlElement | string)[];
  parent?: XmlElement;
  line: number;
}

/** The name of the root element, from the start of a file. */
export function rootName(head: readonly string[]): string {
  const start = head.join('\n').replace(/<!--.*?-->/gs, '');
  return /<(?:[\w-]+:)?([a-z][\w-]*)/i.exec(start)?.[1].toLowerCase() ?? '';
}

export async function* streamElements(
  file: InputFile,
  chosen: readonly string[],
): AsyncGenerator<XmlElement[]> {
  const finished: XmlElement[] = [];
  let current: XmlElement | undefined;
  let kept: XmlElement | undefined;
  let [line, depth, sinceTag, openedAt] = [1, 0, 0, -1];
  let hasEnded = false;

  const parser: Parser = new Parser(
    {
      onopentag(tag, attributes) {
        if (++depth > LIMITS.nesting)
          throw fileError(
            file.name,
            line,
            `it nests more than ${LIMITS.nesting} levels deep, which is the limit.`,
          );
        const name = tag.slice(tag.indexOf(':') + 1).toLowerCase();
        const element: XmlElement = { name, attributes, children: [], parent: current, line };
        if (kept) current?.children.push(element);
        else if (chosen.includes(name)) kept = element;
        [current, sinceTag, openedAt] = [element, 0, parser.endIndex];
      },
      ontext(text) {
        if (kept) current?.children.push(text);
      },
      onclosetag(tag, isImplied) {
        // The parser mends broken nesting silently, which could join two segments.
        if (isImplied && (hasEnded || parser.endIndex !== openedAt))
          throw fileError(
            file.name,
            current?.line,
            `<${tag}> is never closed${hasEnded ? ': the file is cut short' : ''}.`,
          );
        if (kept && current === kept) {
          finished.push(kept);
          kept = undefined;
        }
        [current, sinceTag] = [current?.parent, 0];
        depth--;
      },
    },
    { xmlMode: true },
  );

  for await (const piece of decodeText(file)) {
    // Fed a line at a time, to know the line of each element.
    for (let start = 0; start < piece.length;) {
      const end = piece.indexOf('\n', start) + 1 || piece.length;
      sinceTag += end - start;
      parser.write(piece.slice(start, end));
      if (sinceTag > LIMITS.lineLength)
        throw fileError(
          file.name,
          line,
          `a text is longer than ${plural(LIMITS.lineLength, 'character')}, which is the limit.`,
        );
      if (piece[end - 1] === '\n') line++;
      start = end;
    }
    if (finished.length > 0) yield finished.splice(0);
  }
  hasEnded = true;
  parser.end();
  if (finished.length > 0) yield finished;
}

export function childrenNamed(element: XmlElement, name: string): XmlElement[] {
  return element.children.filter(
    (child): child is XmlElement => typeof child !== 'string' && child.name === name,
  );
}

export function descendantsNamed(element: XmlElement, name: string): XmlElement[] {
  return element.children.flatMap((child) =>
    typeof child === 'string' ? [] : child.name === name ? [child] : descendantsNamed(child, name),
  );
}

export function ancestorNamed(element: XmlElement, name: string): XmlElement | undefined {
  return (
    element.parent && (element.parent.name === name ? element.parent : ancestorNamed(element.parent, name))
  );
}

export function textOf(element: XmlElement): string {
  return element.children.map((child) => (typeof child === 'string' ? child : textOf(child))).join('');
}
