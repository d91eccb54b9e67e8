/**
 * Forms that stand for each other, as text. The first line names the classes; each other line gives one form for
 * each class, with | or a tab between them. A * is any letters, carried over to the other class. A form with a capital
 * must match in case, except that it may open a sentence. The longest match wins, and then the earliest line. A
 * line whose forms are all the same is an exception: that text belongs to no class, and is left alone.
 *
 *     tu | vous
 *     ton | votre
 *     tu *es | vous *ez
 *     rendez-vous | rendez-vous
 */
import { fileError } from '../../base/errors';

export interface FoundForm {
  start: number;
  end: number;
  /** The class of the form. */
  column: number;
  /** What the form becomes in each class. */
  versions: string[];
  isException: boolean;
}

interface Entry {
  pattern: RegExp;
  /** Plain text that every match holds. Looking for it first spares most of the searches. */
  clue: string;
  row: string[];
  column: number;
}

const NAME = 'The list of forms';

function patternOf(form: string): RegExp {
  const body = form
    .replace(/[$()+.?[\\\]^{|}]/g, '\\$&')
    .replace(/['’]/g, "['’]")
    .replace('*', '(\\p{L}+)')
    .replace(/^\p{Ll}/u, (letter) => `(?:${letter}|${letter.toUpperCase()})`);
  const end = /['’]$/.test(form) ? '' : '(?![\\p{L}\\p{N}])';
  return new RegExp(`(?<![\\p{L}\\p{N}])${body}${end}`, form === form.toLowerCase() ? 'giu' : 'gu');
}

function clueOf(form: string): string {
  const parts = form.toLowerCase().split(/[*'’]/);
  return parts.reduce((longest, part) => (part.length > longest.length ? part : longest));
}

function parseRow(line: string, number: number, width?: number): string[] {
  const row = line.split(line.includes('|') ? '|' : '\t').map((form) => form.trim());
  if (row.includes('') || (width === undefined ? row.length < 2 : row.length !== width))
    throw fileError(NAME, number, `expected ${width ?? 'two or more'} entries with | between them.`);
  const stars = new Set(row.map((form) => form.split('*').length - 1));
  if (stars.size > 1 || Math.max(...stars) > 1)
    throw fileError(NAME, number, 'use one * in every form, or in none.');
  return row;
}

export class FormTable {
  readonly classes: string[];
  private readonly entries: Entry[];

  constructor(text: string) {
    const [head, ...rest] = text
      .split('\n')
      .map((line, index) => ({ line, number: index + 1 }))
      .filter(({ line }) => line.trim() !== '');
    if (rest.length === 0)
      throw fileError(NAME, undefined, 'it needs a line of class names, then a line of forms.');
    this.classes = parseRow(head.line, head.number);
    if (new Set(this.classes).size < this.classes.length)
      throw fileError(NAME, head.number, 'two classes have the same name.');
    this.entries = rest.flatMap(({ line, number }) => {
      const row = parseRow(line, number, this.classes.length);
      return row.map((form, column) => ({ pattern: patternOf(form), clue: clueOf(form), row, column }));
    });
  }

  /** The forms in a sentence, in order. */
  find(sentence: string): FoundForm[] {
    const all: FoundForm[] = [];
    const lowercase = sentence.toLowerCase();
    for (const { pattern, clue, row, column } of this.entries) {
      if (!lowercase.includes(clue)) continue;
      // `matchAll` would copy the pattern, which costs more than the search.
      for (let match = pattern.exec(sentence); match; match = pattern.exec(sentence)) {
        const { 0: text, 1: stem = '', index: start } = match;
        const opensSentence = /(^|[.!?…])[^\p{L}\p{N}]*$/u.test(sentence.slice(0, start));
        const versions = row.map((form, other) =>
          other === column ? text : fitted(form.replace('*', stem.toLowerCase()), text, opensSentence),
        );
        all.push({ start, end: start + text.length, column, versions, isException: new Set(row).size === 1 });
      }
    }
    const chosen: FoundForm[] = [];
    const lengthOf = ({ start, end }: FoundForm): number => end - start;
    all.sort((a, b) => lengthOf(b) - lengthOf(a) || Number(b.isException) - Number(a.isException));
    for (const form of all)
      if (chosen.every(({ start, end }) => form.end <= start || form.start >= end)) chosen.push(form);
    return chosen.filter(({ isException }) => !isException).sort((a, b) => a.start - b.start);
  }

  /** The sentence's class, if all its forms are of one. */
  classOf(sentence: string): number | undefined {
    const columns = new Set(this.find(sentence).map((form) => form.column));
    return columns.size === 1 ? [...columns][0] : undefined;
  }

  /** A proposal for the sentence in another class. It changes the listed forms and nothing else. */
  flip(sentence: string, column: number): string {
    return this.find(sentence).reduceRight(
      (text, { start, end, versions }) => text.slice(0, start) + versions[column] + text.slice(end),
      sentence,
    );
  }
}

/** Gives a form the capital, the apostrophe and the spacing of the text that it replaces. */
function fitted(form: string, replaced: string, opensSentence: boolean): string {
  const capital = opensSentence && /^\p{Lu}/u.test(replaced);
  const cased = capital ? form[0].toUpperCase() + form.slice(1) : form;
  const spaced = /['’]$/.test(replaced) && !/['’]$/.test(form) ? `${cased} ` : cased;
  return replaced.includes('’') ? spaced.replaceAll("'", '’') : spaced;
}
