/** The paragraphs of Word documents and web pages. */
import { Parser } from 'htmlparser2';
import type { InputFile } from './input-file';
import { streamElements, type XmlElement } from './xml';

/** A .docx file is a zip, and reaches the readers as the files inside it. */
export const INSIDE_WORD_FILE = /(?<=\.docx)\/.*$/i;
export const WORD_TEXT = '/word/document.xml';

const WORD_SPACES = ['tab', 'br', 'cr'];
/** Text that was moved away under tracked changes, and the copy of a text box that is kept for old programs. */
const WORD_UNSEEN = ['movefrom', 'fallback'];

function wordText({ name, children }: XmlElement): string {
  if (WORD_SPACES.includes(name)) return ' ';
  if (WORD_UNSEEN.includes(name)) return '';
  return children
    .map((child) => (typeof child !== 'string' ? wordText(child) : name === 't' ? child : ''))
    .join('');
}

export async function wordParagraphs(document: InputFile): Promise<string[]> {
  const paragraphs: string[] = [];
  for await (const elements of streamElements(document, ['p'])) paragraphs.push(...elements.map(wordText));
  return paragraphs;
}

const HTML_UNSEEN = /^(head|title|script|style|template|noscript|nav|svg)$/;
const HTML_BLOCK =
  /^(p|div|h[1-6]|li|d[td]|t[dh]|br|hr|blockquote|pre|section|article|header|footer|(fig)?caption)$/;

export function htmlParagraphs(html: string): string[] {
  const paragraphs = [''];
  let unseen = 0;
  const onTag = (step: number) => (name: string) => {
    if (HTML_UNSEEN.test(name)) unseen += step;
    else if (HTML_BLOCK.test(name)) paragraphs.push('');
  };
  new Parser({
    onopentag: onTag(1),
    onclosetag: onTag(-1),
    ontext(text) {
      if (unseen === 0) paragraphs[paragraphs.length - 1] += text;
    },
  }).end(html);
  return paragraphs.map((text) => text.replace(/[ \t\r\n]+/g, ' '));
}
