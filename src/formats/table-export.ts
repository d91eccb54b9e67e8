/** Tables as CSV, Markdown and LaTeX. Text cells may hold anything, and stay text in each. */
import Papa from 'papaparse';
import type { Comparison } from '../metrics/inference';
import { MARKS_LEGEND, significanceMark } from '../metrics/report-format';

export interface FigureCell {
  /** In the unit shown: a percentage is from 0 to 100. */
  value: number;
  /** The value, and its 95% interval, for people. */
  text: string;
  interval?: { low: number; high: number; text: string };
  /** Over the seeds of a study, whose mean is the value. */
  deviation?: number;
  /** TANDO's mark of significance, which `text` ends in. */
  dagger?: string;
  count?: number;
  comparison?: Comparison;
  signature?: string;
}

/** Undefined where there is no such figure. */
export type Cell = string | FigureCell | undefined;

export interface Table {
  title: string;
  columns: string[];
  rows: Cell[][];
}

export type TableFormat = 'csv' | 'markdown' | 'latex';

export function figuresIn({ rows }: Table, column?: number): FigureCell[] {
  const cells = column === undefined ? rows.flat() : rows.map((row) => row[column]);
  return cells.filter((cell) => typeof cell === 'object');
}

export function legendOf(table: Table): string {
  const figures = figuresIn(table);
  const intervals = figures.some((figure) => figure.interval) ? 'Ranges are 95% intervals.' : '';
  return [intervals, figures.some((figure) => figure.comparison) ? MARKS_LEGEND : '']
    .filter(Boolean)
    .join(' ');
}

/** What a spreadsheet would run as a formula, also behind white space. */
const FORMULA = /^\s*[=+\-@＝＋－＠]|^[\t\r\n]/;

const CSV_FIELDS: [suffix: string, (figure: FigureCell) => string | number | undefined][] = [
  ['', ({ value }) => value],
  [' low', ({ interval }) => interval?.low],
  [' high', ({ interval }) => interval?.high],
  [' sd', ({ deviation }) => deviation],
  [' dagger', ({ dagger }) => dagger],
  [' count', ({ count }) => count],
  [' p', ({ comparison }) => comparison?.p],
  [' p (Holm)', ({ comparison }) => comparison?.adjustedP],
  [
    ' mark',
    ({ comparison }) => comparison && (comparison.identical ? 'identical' : significanceMark(comparison)),
  ],
  [' signature', ({ signature }) => signature],
];

/** A figure spreads over columns of its own, unrounded, so that the file can be computed with. */
export function toCsv(table: Table): string {
  const columns = table.columns.flatMap((heading, column) => {
    const figures = figuresIn(table, column);
    return CSV_FIELDS.filter(
      ([suffix, read]) => !suffix || figures.some((figure) => read(figure) !== undefined),
    ).map(([suffix, read]) => ({
      heading: heading + suffix,
      read: ({ [column]: cell }: Cell[]) =>
        (typeof cell === 'object' ? read(cell) : suffix ? '' : cell) ?? '',
    }));
  });
  const lines = [
    columns.map(({ heading }) => heading),
    ...table.rows.map((row) => columns.map(({ read }) => read(row))),
  ];
  return `${Papa.unparse(lines, { escapeFormulae: FORMULA, newline: '\n' })}\n`;
}

export const oneLine = (text: string): string => text.replace(/[\p{Cc}\u2028\u2029]+/gu, ' ');

const HTML_ENTITIES: Record<string, string> = { '<': '&lt;', '>': '&gt;', '&': '&amp;' };

function markdownText(text: string): string {
  return oneLine(text)
    .replace(/[\\`*_[\]|~$]/g, '\\$&')
    .replace(/[<>&]/g, (character) => HTML_ENTITIES[character]);
}

function cellText(
  cell: Cell,
  escape: (text: string) => string,
  figure: (cell: FigureCell) => string,
): string {
  return typeof cell === 'object' ? figure(cell) : escape(cell ?? '–');
}

export function toMarkdown(table: Table): string {
  const figure = ({ text, comparison, interval }: FigureCell): string =>
    markdownText(`${text}${significanceMark(comparison)}${interval ? ` (${interval.text})` : ''}`);
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  return [
    `Table: ${markdownText(`${table.title}. ${legendOf(table)}`.trim())}`,
    '',
    line(table.columns.map(markdownText)),
    line(table.columns.map((_, column) => (figuresIn(table, column).length > 0 ? '---:' : '---'))),
    ...table.rows.map((row) => line(row.map((cell) => cellText(cell, markdownText, figure)))),
    '',
  ].join('\n');
}

const LATEX_NAMES: Record<string, string> = {
  '\\': '\\textbackslash{}',
  '~': '\\textasciitilde{}',
  '^': '\\textasciicircum{}',
  '<': '\\textless{}',
  '>': '\\textgreater{}',
  '|': '\\textbar{}',
  '`': '\\textasciigrave{}',
  // At the start of a row, these would be read as options of the line break before them.
  '[': '{[}',
  ']': '{]}',
  '*': '{*}',
};

function latexText(text: string): string {
  return oneLine(text)
    .replace(/[\\~^<>|`[\]*&%$#_{}]/g, (character) => LATEX_NAMES[character] ?? `\\${character}`)
    .replace(/-(?=-)/g, '-{}');
}

export function toLatex(table: Table): string {
  const figure = ({ text, comparison, interval }: FigureCell): string => {
    const mark = significanceMark(comparison);
    const range = interval ? ` {\\scriptsize (${latexText(interval.text)})}` : '';
    return `${latexText(text)}${mark && `$^{${mark}}$`}${range}`;
  };
  const line = (cells: string[]): string => `    ${cells.join(' & ')} \\\\`;
  const signatures = new Set(figuresIn(table).flatMap(({ signature }) => signature ?? []));
  return [
    '% Needs \\usepackage{booktabs}',
    ...[...signatures].map((signature) => `% ${oneLine(signature)}`),
    '\\begin{table}',
    '  \\centering',
    `  \\begin{tabular}{${table.columns.map((_, column) => (figuresIn(table, column).length > 0 ? 'r' : 'l')).join('')}}`,
    '    \\toprule',
    line(table.columns.map(latexText)),
    '    \\midrule',
    ...table.rows.map((row) => line(row.map((cell) => cellText(cell, latexText, figure)))),
    '    \\bottomrule',
    '  \\end{tabular}',
    `  \\caption{${latexText(`${table.title}. ${legendOf(table)}`.trim())}}`,
    '\\end{table}',
    '',
  ].join('\n');
}

export function exportTable(table: Table, format: TableFormat): string {
  return { csv: toCsv, markdown: toMarkdown, latex: toLatex }[format](table);
}

/** In aligned columns, for a terminal. */
export function toText(table: Table): string {
  const figure = ({ text, comparison, interval }: FigureCell): string =>
    `${text}${significanceMark(comparison)}${interval ? ` (${interval.text})` : ''}`;
  const lines = [table.columns, ...table.rows].map((row) =>
    row.map((cell: Cell) => cellText(cell, oneLine, figure)),
  );
  const layout = table.columns.map((_, column) => ({
    width: lines.reduce((widest, line) => Math.max(widest, line[column].length), 0),
    numeric: figuresIn(table, column).length > 0,
  }));
  const pad = (text: string, column: number): string =>
    layout[column].numeric ? text.padStart(layout[column].width) : text.padEnd(layout[column].width);
  return lines.map((line) => line.map(pad).join('  ').trimEnd()).join('\n');
}
