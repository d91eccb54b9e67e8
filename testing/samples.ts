/** One made-up corpus and one made-up contrastive set, written out in every format that Segue reads. */
import { strToU8, zipSync } from 'fflate';
import Papa from 'papaparse';
import { collect } from '../src/base/collections';
import { fileFromBytes, fileFromText, type InputFile } from '../src/formats/input-file';
import { readCorpus } from '../src/formats/read-corpus';
import type { CorpusOptions } from '../src/formats/reading';

/** Contents by file name. */
export type Files = Record<string, string | Uint8Array>;
export type Pair = [source: string, target: string];

export function inputs(files: Files): InputFile[] {
  return Object.entries(files).map(([name, content]) =>
    typeof content === 'string' ? fileFromText(name, content) : fileFromBytes(name, content),
  );
}

export async function readPairs(files: Files, options?: CorpusOptions): Promise<Pair[][]> {
  const documents = await collect((await readCorpus(inputs(files), options)).documents);
  return documents.map(({ pairs }) => pairs.map(({ source, target }): Pair => [source, target]));
}

export const TALKS: Pair[][] = [
  [
    ['I bought a lamp, and a rug.', 'Ich kaufte eine Lampe und einen Teppich.'],
    ['It was big; too big for the door.', 'Sie war groß; zu groß für die Tür.'],
    ['She said "no" to that.', 'Sie sagte "nein" dazu.'],
  ],
  [
    ['Bread & butter cost < 3.50 here.', 'Brot & Butter kosten hier < 3,50.'],
    ['That is not too much for you.', 'Das ist für dich nicht zu viel, schön.'],
  ],
];

export const lines = (texts: readonly string[]): string => texts.map((text) => `${text}\n`).join('');
export const jsonLines = (values: readonly unknown[]): string => lines(values.map((v) => JSON.stringify(v)));
const json = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;
export const csv = (rows: string[][], delimiter = ','): string =>
  `${Papa.unparse(rows, { delimiter, newline: '\n' })}\n`;
const escaped = (text: string): string => text.replace(/[&<>\r]/g, (mark) => `&#${mark.charCodeAt(0)};`);
const xml = (body: string): string => `<?xml version="1.0" encoding="UTF-8"?>\n${body}\n`;
const each = <T>(items: readonly T[], write: (item: T, at: number) => string): string =>
  items.map(write).join('\n');

export function workbook(rows: string[][]): Uint8Array {
  const schemas = 'http://schemas.openxmlformats.org';
  const relations = `${schemas}/officeDocument/2006/relationships`;
  const main = `xmlns="${schemas}/spreadsheetml/2006/main"`;
  const cell = (text: string, column: number, row: number): string =>
    `<c r="${'ABCDEFGH'[column]}${row + 1}" t="inlineStr"><is><t>${escaped(text)}</t></is></c>`;
  const link = (type: string, target: string): string =>
    `<Relationships xmlns="${schemas}/package/2006/relationships"><Relationship Id="r1" Type="${relations}/${type}" Target="${target}"/></Relationships>`;
  const parts = {
    '_rels/.rels': link('officeDocument', 'xl/workbook.xml'),
    'xl/workbook.xml': `<workbook ${main} xmlns:r="${relations}"><sheets><sheet name="Pairs" sheetId="1" r:id="r1"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': link('worksheet', 'worksheets/sheet1.xml'),
    'xl/worksheets/sheet1.xml': `<worksheet ${main}><sheetData>${each(rows, (cells, row) => `<row r="${row + 1}">${cells.map((text, column) => cell(text, column, row)).join('')}</row>`)}</sheetData></worksheet>`,
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, text]) => [name, strToU8(xml(text))])));
}

export const tableOf = (talks: Pair[][]): string[][] => [
  ['doc_id', 'source', 'target'],
  ...talks.flatMap((pairs, at) => pairs.map((pair) => [`talk${at + 1}`, ...pair])),
];

/** An English and a German file, in which `write` gives the lines of one document. */
function sides(
  talks: Pair[][],
  write: (texts: string[], at: number) => string[],
  stem = 'talks',
): Record<string, string> {
  const side = (column: number): string =>
    lines(
      talks.flatMap((pairs, at) =>
        write(
          pairs.map((pair) => pair[column]),
          at,
        ),
      ),
    );
  return { [`${stem}.en`]: side(0), [`${stem}.de`]: side(1) };
}

const perPair = (talks: Pair[][], write: (talk: number, pair: number) => string): string =>
  lines(talks.flatMap((pairs, talk) => pairs.map((_, pair) => write(talk + 1, pair + 1))));
const segments = (pairs: Pair[], column: number): string =>
  each(pairs, (pair, at) => `<seg id="${at + 1}">${escaped(pair[column])}</seg>`);

function testSet(talks: Pair[][], column: number): string {
  const tag = column === 0 ? 'srcset' : 'refset';
  const documents = each(
    talks,
    (pairs, at) => `<doc docid="talk${at + 1}">\n${segments(pairs, column)}\n</doc>`,
  );
  return `<${tag} setid="talks" srclang="en" trglang="de">\n${documents}\n</${tag}>\n`;
}

/** Every second line of a dialogue is written in the target language. */
const spoken = (pairs: Pair[]): { isTurned: boolean; written: string; translated: string }[] =>
  pairs.map((pair, at) => ({
    isTurned: at % 2 === 1,
    written: pair[at % 2],
    translated: pair[1 - (at % 2)],
  }));

export const CORPUS_WRITERS: Record<string, (talks: Pair[][]) => Files> = {
  'blank lines': (talks) => sides(talks, (texts) => [...texts, '']),
  '<d> lines': (talks) => sides(talks, (texts) => ['<d>', ...texts]),
  'markers and tags': (talks) =>
    sides(talks, (texts) => ['<d>', ...texts.flatMap((t) => ['<sp>', `<2en> ${t}`])]),
  'an id file': (talks) => ({
    ...sides(talks, (t) => t),
    'talks.docids': perPair(talks, (talk) => `talk${talk}`),
  }),
  'OPUS ids': (talks) => ({
    ...sides(talks, (texts) => texts),
    'talks.ids': perPair(
      talks,
      (talk, at) => `en/1999/${talk}/7.xml.gz\tde/1999/${talk}/8.xml.gz\t${at}\t${at} 99`,
    ),
  }),
  __eou__: (talks) => sides(talks, (texts) => [`${texts.join(' __eou__ ')} __eou__`]),
  'IWSLT train.tags': (talks) =>
    sides(
      talks,
      (texts, at) => [`<url>talk/${at}</url>`, `<talkid>${at}</talkid>`, '<title>T</title>', ...texts],
      'train.tags.en-de',
    ),
  TSV: (talks) => ({ 'talks.tsv': lines(tableOf(talks).map((cells) => cells.join('\t'))) }),
  CSV: (talks) => ({ 'talks.csv': csv(tableOf(talks)) }),
  'CSV whose direction alternates': (talks) => ({
    'talks.csv': csv([
      ['source_language', 'target_language', 'source', 'reference', 'doc_id'],
      ...talks.flatMap((pairs, at) =>
        spoken(pairs).map(({ isTurned, written, translated }) => [
          ...(isTurned ? ['de', 'en'] : ['en', 'de']),
          ...[written, translated, `talk${at + 1}`],
        ]),
      ),
    ]),
  }),
  xlsx: (talks) => ({ 'talks.xlsx': workbook(tableOf(talks)) }),
  JSONL: (talks) => ({
    'talks.jsonl': jsonLines(
      talks.flatMap((pairs, at) =>
        pairs.map(([source, target]) => ({ doc: `talk${at + 1}`, source, target })),
      ),
    ),
  }),
  'JSONL by language': (talks) => ({
    'talks.jsonl': jsonLines(
      talks.flatMap((pairs, at) => pairs.map(([en, de]) => ({ doc_id: at, translation: { de, en } }))),
    ),
  }),
  'WMT XML': (talks) => ({
    'talks.xml': xml(
      `<dataset id="talks">\n${each(talks, (pairs, at) => `<doc id="talk${at + 1}" domain="home">\n<src lang="en"><p>${segments(pairs, 0)}</p></src>\n<ref lang="de" translator="A"><p>${segments(pairs, 1)}</p></ref>\n</doc>`)}\n</dataset>`,
    ),
  }),
  'WMT SGM': (talks) => ({ 'talks-ref.de.sgm': testSet(talks, 1), 'talks-src.en.sgm': testSet(talks, 0) }),
  'IWSLT XML': (talks) => ({
    'talks.en.xml': xml(`<mteval>\n${testSet(talks, 0)}</mteval>`),
    'talks.de.xml': xml(`<mteval>\n${testSet(talks, 1)}</mteval>`),
  }),
  TMX: (talks) => ({
    'talks.tmx': xml(
      `<tmx version="1.4"><header srclang="en-GB"/><body>\n${each(talks, (pairs, talk) => each(pairs, ([en, de], at) => `<tu tuid="talk${talk + 1}:${at}"><tuv xml:lang="de-DE"><seg>${escaped(de)}</seg></tuv><tuv xml:lang="en-GB"><seg><ph>&lt;b&gt;</ph>${escaped(en)}</seg></tuv></tu>`))}\n</body></tmx>`,
    ),
  }),
  'XLIFF 1.2': (talks) => ({
    'talks.xlf': xml(
      `<xliff version="1.2">\n${each(talks, (pairs) => `<file source-language="en" target-language="de"><body>\n<trans-unit id="x" translate="no"><source>Code</source></trans-unit>\n${each(pairs, ([en, de], at) => `<trans-unit id="${at}"><source>${escaped(en)}</source><target>${escaped(de)}</target></trans-unit>`)}\n</body></file>`)}\n</xliff>`,
    ),
  }),
  'XLIFF 2': (talks) => ({
    'talks.xlf': xml(
      `<xliff version="2.0" srcLang="en" trgLang="de">\n${each(talks, (pairs) => `<file><unit>\n${each(pairs, ([en, de]) => `<segment><source>${escaped(en)}</source><target>${escaped(de)}</target></segment>`)}\n</unit></file>`)}\n</xliff>`,
    ),
  }),
  BConTrasT: (talks) => ({
    'talks.json': json(
      Object.fromEntries(
        talks.map((pairs, talk) => [
          `talk${talk + 1}`,
          spoken(pairs).map(({ isTurned, written, translated }, utteranceID) => ({
            ...{ utteranceID, speaker: isTurned ? 'customer' : 'agent' },
            ...{ source: written, target: translated },
          })),
        ]),
      ),
    ),
  }),
  DiaBLa: (talks) =>
    Object.fromEntries(
      talks.map((pairs, talk) => {
        const utterances = spoken(pairs).map(({ isTurned, written, translated }) => ({
          language: isTurned ? 'french' : 'english',
          ...{ original_text: written, reference_translation: translated, translated_text: 'Machine' },
        }));
        return [`talk${talk + 1}.json`, json({ utterances: Object.fromEntries(utterances.entries()) })];
      }),
    ),
};

export interface Choice {
  context: Pair;
  source: string;
  right: string;
  wrong: string;
}

export const CHOICES: Choice[] = [
  ['lamp', 'eine Lampe', 'Sie', 'Er', 'big', 'groß'],
  ['table', 'einen Tisch', 'Er', 'Es', 'green', 'grün'],
  ['bed', 'ein Bett', 'Es', 'Sie', 'old, but "fine"', 'alt, aber "schön"'],
].map(([noun, object, right, wrong, quality, translated]) => ({
  context: [`I bought a ${noun}.`, `Ich kaufte ${object}.`],
  source: `It was ${quality}.`,
  right: `${right} war ${translated}.`,
  wrong: `${wrong} war ${translated}.`,
}));

const twice = (choices: Choice[], write: (choice: Choice, candidate: string) => string): string =>
  lines(choices.flatMap((choice) => [write(choice, choice.right), write(choice, choice.wrong)]));

const candidateFiles = (choices: Choice[], stem: string, current: string, context: string): Files => ({
  [`${stem}.${current}.en`]: twice(choices, ({ source }) => source),
  [`${stem}.${current}.de`]: twice(choices, (_, candidate) => candidate),
  [`${stem}.${context}.en`]: twice(choices, (choice) => choice.context[0]),
  [`${stem}.${context}.de`]: twice(choices, (choice) => choice.context[1]),
});

const discevalPair = ({ context, right, wrong }: Choice): object => ({
  correct: [context[1], right],
  incorrect: [context[1], wrong],
});
const blocks = (values: object[]): string =>
  json(Object.fromEntries(values.map((value, at) => [at + 1, value])));

/** The formats that can hold a right and a wrong candidate, with context on both sides. */
export const SET_WRITERS: Record<string, (choices: Choice[]) => Files> = {
  'Segue JSONL': (choices) => ({
    'set.jsonl': jsonLines(
      choices.map(({ context, source, right, wrong }) => ({
        ...{ sourceContext: [context[0]], targetContext: [context[1]], source },
        ...{ candidates: [right, wrong], answer: 0 },
      })),
    ),
  }),
  'ContraPro text': (choices) => candidateFiles(choices, 'contrapro', 'text', 'context'),
  'ContraPro text with groups': (choices) => ({
    ...candidateFiles(choices, 'contrapro', 'text', 'context'),
    'sentence_groups.txt': lines([...choices, null].map((_, at) => String(2 * at))),
  }),
  'ContraPro JSON and text': (choices) => ({
    ...candidateFiles(choices, 'contrapro', 'text', 'context'),
    'contrapro.json': json(
      choices.map(({ source, right, wrong }) => ({
        ...{
          'src segment': source,
          'ref segment': right,
          'src pronoun': 'It',
          'ref pronoun': right.split(' ')[0],
        },
        ...{ 'ante distance': 4, intrasegmental: null, errors: [{ contrastive: wrong }] },
      })),
    ),
  }),
  'DiscEvalMT anaphora': (choices) => ({
    'anaphora.json': blocks(
      choices.map((one) => ({ src: [one.context[0], one.source], trg: [discevalPair(one)] })),
    ),
  }),
  'DiscEvalMT lexical choice': (choices) => ({
    'lexical-choice.json': blocks(
      choices.map((one) => ({ examples: [{ src: [one.context[0], one.source], trg: discevalPair(one) }] })),
    ),
  }),
  'DiscEvalMT text': (choices) => candidateFiles(choices, 'anaphora', 'current', 'prev'),
  'Voita JSON': (choices) => ({
    'deixis_dev.json': json(
      choices.map(({ context, source, right, wrong }) => ({
        src: `${context[0]} _eos ${source}`,
        dst: [right, wrong].map((text) => `${context[1]} _eos ${text}`),
        true_ind: 0,
        ctx_dist: 1,
      })),
    ),
  }),
  'Voita text': (choices) => ({
    'deixis_dev.src': twice(choices, ({ context, source }) => `${context[0]} _eos ${source}`),
    'deixis_dev.dst': twice(choices, ({ context }, candidate) => `${context[1]} _eos ${candidate}`),
  }),
  'a row an item': (choices) => ({
    'set.csv': csv([
      ['source context', 'target context', 'source', 'correct', 'incorrect'],
      ...choices.map(({ context, source, right, wrong }) => [...context, source, right, wrong]),
    ]),
  }),
  'a row a candidate': (choices) => ({
    'set.csv': csv([
      ['item', 'src_ctx', 'tgt_ctx', 'source', 'candidate', 'is_correct'],
      ...choices.flatMap(({ context, source, right, wrong }, at) => [
        [`${at}`, ...context, source, right, 'true'],
        [`${at}`, ...context, source, wrong, 'false'],
      ]),
    ]),
  }),
};
