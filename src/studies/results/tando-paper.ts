/** The figures of TANDO, as it prints them. */
import { figuresIn, type Table } from '../../formats/table-export';
import { quoted } from './quoted';
import type { BarFigure, Published } from './types';

const CITATION =
  'Gete, Etchegoyhen, Ponce, Labaka, Aranberri, Corral, Saralegi, Ellakuria Santos and Martin (2022). ' +
  'TANDO: A Corpus for Document-level Machine Translation. LREC.';

const SETTING = 'Transformer-base, trained on 1.75 million real Basque-Spanish sentence pairs.';

export function fromTando(tables: Table[]): Published {
  return { citation: CITATION, setting: SETTING, figures: [], tables };
}

const METRICS =
  'System | BLEU, all | chrF, all | BLEU, EiTB | chrF, EiTB | BLEU, EhuHac | chrF, EhuHac | BLEU, OpenSubs | chrF, OpenSubs';

export const TABLE_3 = quoted(
  'Table 3, Spanish to Basque',
  `${METRICS}
   baseline | 22.7  | 54.4  | 27.5  | 59.8  | 15.6  | 48.0  | 21.8  | 50.5
   1:SRC    | 23.3† | 54.8† | 28.2† | 60.3† | 15.9  | 48.4† | 22.3  | 51.0†
   1:TGT:RF | 23.1† | 54.8† | 27.9  | 60.1  | 16.1† | 48.6† | 22.6† | 50.9
   1:TGT:MT | 22.9  | 54.3  | 27.9  | 59.7  | 15.6  | 47.9  | 21.9  | 50.2
   5:SRC    | 21.6† | 52.9† | 25.9† | 58.1† | 15.0† | 46.8† | 21.4  | 49.6†
   5:TGT:RF | 22.2† | 53.5† | 26.5† | 58.7† | 15.5  | 47.3† | 22.5  | 50.5
   5:TGT:MT | 22.0† | 53.5† | 26.3† | 58.7† | 15.3  | 47.3† | 21.7  | 50.1`,
);

export const TABLE_4 = quoted(
  'Table 4, Basque to Spanish',
  `${METRICS}
   baseline | 31.2  | 54.6  | 38.5  | 61.7  | 22.7  | 47.1  | 25.5  | 47.2
   1:SRC    | 31.7† | 55.0† | 39.2† | 62.2† | 23.1  | 47.5† | 25.4  | 47.4
   1:TGT:RF | 31.9† | 55.2† | 39.2† | 62.2† | 23.4† | 47.8† | 26.1† | 47.7†
   1:TGT:MT | 31.5† | 54.8  | 38.9† | 61.8  | 22.9  | 47.4  | 25.1  | 47.0
   5:SRC    | 29.9† | 53.4† | 36.8† | 60.2† | 21.9† | 46.1† | 24.3† | 46.1†
   5:TGT:RF | 29.4† | 52.9† | 36.0† | 59.6† | 21.6† | 45.7† | 24.5† | 46.0†
   5:TGT:MT | 29.1† | 52.6† | 35.8† | 59.3† | 21.4† | 45.4† | 23.7† | 45.6†`,
);

const headings = (classes: string[]): string =>
  ['System', 'all']
    .concat(
      ['literature', 'parliament', 'TED'].flatMap((domain) => classes.map((name) => `${domain}, ${name}`)),
    )
    .join('|');

/** By the name of the generated set that follows each one's design. */
export const CONTRASTIVE_TABLES = new Map([
  [
    'gdr-src-tgt',
    quoted(
      'Table 5, % right on GDR-SRC+TGT',
      `${headings(['masculine', 'feminine'])}
       baseline | 53.67 | 68 | 32 | 84 | 36 | 76 | 26
       1:SRC    | 71.00 | 80 | 64 | 94 | 56 | 88 | 44
       1:TGT    | 71.33 | 82 | 64 | 92 | 54 | 82 | 54
       5:SRC    | 69.67 | 78 | 60 | 90 | 50 | 90 | 50
       5:TGT    | 66.00 | 76 | 52 | 90 | 50 | 80 | 48`,
    ),
  ],
  [
    'coh-tgt-gender',
    quoted(
      'Table 6, % right on COH-TGT, gender',
      `${headings(['masculine', 'feminine'])}
       baseline | 51.33 | 76  | 28 | 92  | 12 | 72 | 28
       1:SRC    | 52.67 | 88  | 28 | 100 | 4  | 56 | 40
       1:TGT    | 60.67 | 88  | 44 | 96  | 28 | 68 | 44
       5:SRC    | 56.00 | 76  | 20 | 100 | 4  | 80 | 56
       5:TGT    | 64.67 | 100 | 48 | 96  | 12 | 84 | 48`,
    ),
  ],
  [
    'coh-tgt-register',
    quoted(
      'Table 7, % right on COH-TGT, register',
      `${headings(['formal', 'informal'])}
       baseline | 56.67 | 24 | 88 | 56 | 64 | 48 | 60
       1:SRC    | 62.00 | 32 | 84 | 76 | 60 | 56 | 64
       1:TGT    | 75.33 | 64 | 88 | 68 | 84 | 64 | 84
       5:SRC    | 50.00 | 24 | 60 | 68 | 40 | 56 | 52
       5:TGT    | 84.00 | 80 | 92 | 88 | 84 | 68 | 92`,
    ),
  ],
]);

/** Each system's place in the built-in recipe, which gives it its colour. */
const PLACES = [0, 1, 2, 4, 5];

export const CONTRASTIVE_FIGURES = [...CONTRASTIVE_TABLES.values()].map((table): BarFigure => {
  const bars = figuresIn(table, 1).map(({ value }, row) => ({
    name: String(table.rows[row][0]),
    colour: PLACES[row],
    mean: value,
    values: [],
  }));
  return { kind: 'bars', title: table.title, chance: 50, bars };
});

export const CUE_DISTANCES = quoted(
  'section 5.2, % of items by sentences back to the cue',
  `Context | 1     | 2     | 3     | 4    | 5
   source  | 64.67 | 20.67 | 9.33  | 2.00 | 3.33
   target  | 62.00 | 19.33 | 10.00 | 7.33 | 1.33`,
);
