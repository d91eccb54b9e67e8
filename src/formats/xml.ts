/** Streams the chosen elements of an XML file, each as a small tree. Nothing outside the file is ever fetched. */
import { decodeHTMLStrict } from 'entities';
import { SaxesParser } from 'saxes';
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

/** Faults that real tools' files have, and that cannot change which text belongs where. */
const HARMLESS = /disallowed character\.|XML declaration must be at the start|malformed comment/;
/** XML forbids a reference to a control character or to half of a surrogate pair, but tools write both. */
const FORBIDDEN_REFERENCE = /malformed character entity/;

const withReferences = (text: string): string =>
  text.replace(/&#(x[\da-f]{1,4}|\d{1,5});/gi, (_, number: string) =>
    String.fromCharCode(Number(`0${number}`) || 32),
  );

/** HTML's named characters, such as `&nbsp;`, which translators' files use without declaring them. */
const NAMED_CHARACTERS = new Proxy<Record<string, string>>(
  { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" },
  {
    get(own, name: string) {
      if (Object.hasOwn(own, name)) return own[name];
      const character = /^\w+$/.test(name) ? decodeHTMLStrict(`&${name};`) : `&${name};`;
      return character === `&${name};` ? undefined : character;
    },
  },
);

export async function* streamElements(
  file: InputFile,
  chosen: readonly string[],
): AsyncGenerator<XmlElement[]> {
  const finished: XmlElement[] = [];
  let current: XmlElement | undefined;
  let kept: XmlElement | undefined;
  let closed: XmlElement | undefined;
  let [depth, lastTag] = [0, 0];
  let hasReferences = false;
  const parser = new SaxesParser();
  parser.ENTITIES = NAMED_CHARACTERS;
  const fail = (cause: string, line = parser.line): Error => fileError(file.name, line, cause);

  function addText(text: string): void {
    if (kept) current?.children.push(hasReferences ? withReferences(text) : text);
    hasReferences = false;
  }
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('opentag', ({ name: tag, attributes }) => {
    if (++depth > LIMITS.nesting)
      throw fail(`it nests more than ${LIMITS.nesting} levels deep, which is the limit.`);
    const name = tag.slice(tag.indexOf(':') + 1).toLowerCase();
    const element: XmlElement = { name, attributes, children: [], parent: current, line: parser.line };
    if (kept) current?.children.push(element);
    else if (chosen.includes(name)) kept = element;
    [current, lastTag] = [element, parser.position];
  });
  parser.on('closetag', () => {
    if (kept && current === kept) {
      finished.push(kept);
      kept = undefined;
    }
    [closed, current, lastTag] = [current, current?.parent, parser.position];
    depth--;
  });
  parser.on('error', ({ message }) => {
    const fault = message.replace(/^\d+:\d+: |\.$/g, '');
    if (FORBIDDEN_REFERENCE.test(message)) hasReferences = true;
    else if (fault === 'unexpected close tag') throw fail(`<${closed?.name}> is never closed.`, closed?.line);
    else if (fault.startsWith('unclosed tag'))
      throw fail(
        `<${current?.name}> is never closed: the file is cut short, or a & is not written as &amp;.`,
        current?.line,
      );
    else if (/entity/.test(fault))
      throw fail('a & starts no entity that Segue knows. Write it as &amp;.', current?.line);
    else if (!HARMLESS.test(message)) throw fail(`this is not valid XML (${fault}).`);
  });

  let read = 0;
  for await (const piece of decodeText(file)) {
    parser.write(piece);
    if ((read += piece.length) - lastTag > LIMITS.lineLength)
      throw fail(
        `a text is longer than ${plural(LIMITS.lineLength, 'character')}, which is the limit.`,
        current?.line,
      );
    if (finished.length > 0) yield finished.splice(0);
  }
  parser.close();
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
