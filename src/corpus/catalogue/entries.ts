/** Public data that the user can fetch from its authors. None of it is part of Segue. */
import type { Languages } from '../documents';

export interface CatalogueEntry {
  /** Its key in pinned.json, which holds the commit and each file's path, size and SHA-256. */
  id: 'diabla' | 'ntrex' | 'bcontrast' | 'discevalmt' | 'mt-geneval' | 'voita';
  name: string;
  kind: 'corpus' | 'sets';
  description: string;
  credit: string;
  licence: string;
  /** The language pairs on offer, each with a pattern for the files that it needs. */
  pairs: { languages: Languages; files?: RegExp }[];
  /** Published with Moses tokenisation, which is undone. */
  tokenised?: boolean;
}

export const CATALOGUE_ORIGIN = 'https://raw.githubusercontent.com';

const NTREX_CODES: Record<string, string> = {
  en: 'eng',
  de: 'deu',
  fr: 'fra',
  ru: 'rus',
  zh: 'zho-CN',
  eu: 'eus',
  es: 'spa',
};

function pairs(names: string, files?: (languages: Languages) => string): CatalogueEntry['pairs'] {
  return names.split(' ').map((name) => {
    const [source, target] = name.split('-');
    return { languages: { source, target }, files: files && new RegExp(files({ source, target })) };
  });
}

export const CATALOGUE: CatalogueEntry[] = [
  {
    id: 'diabla',
    name: 'DiaBLa',
    kind: 'corpus',
    description: '144 written dialogues between English and French speakers, with tu and vous.',
    credit: 'Bawden, Bilinski, Lavergne and Rosset, 2021',
    licence: 'CC BY-SA 4.0',
    pairs: pairs('en-fr fr-en'),
  },
  {
    id: 'bcontrast',
    name: 'BConTrasT',
    kind: 'corpus',
    description: '628 dialogues about ordering and booking, from the WMT20 chat task.',
    credit: 'Farajian, Lopes, Martins, Maruf and Haffari, 2020; from Taskmaster-1',
    licence: 'CC BY-SA 4.0',
    pairs: pairs('en-de de-en'),
  },
  {
    id: 'ntrex',
    name: 'NTREX',
    kind: 'corpus',
    description: '123 news articles translated from English: enough to test on, too little to train on.',
    credit: 'Federmann, Kocmi and Xin, 2022',
    licence: 'CC BY-SA 4.0',
    pairs: pairs(
      'en-de en-fr en-es en-ru en-eu en-zh zh-en eu-es es-eu',
      ({ source, target }) => `DOCUMENT_IDS|\\.(${NTREX_CODES[source]}|${NTREX_CODES[target]})\\.txt$`,
    ),
  },
  {
    id: 'discevalmt',
    name: 'DiscEvalMT',
    kind: 'sets',
    description: 'Two sets of 200 items, on anaphora and on lexical choice.',
    credit: 'Bawden, Sennrich, Birch and Haddow, 2018',
    licence: 'CC BY-NC-SA 4.0 by its README, though its licence file says CC BY-SA 4.0',
    pairs: pairs('en-fr'),
  },
  {
    id: 'mt-geneval',
    name: 'MT-GenEval',
    kind: 'sets',
    description: "Wikipedia sentences in which the previous sentence settles a person's gender.",
    credit: 'Currey, Nadejde, Pappagari, Mayer, Lauly, Niu, Hsu and Dinu, 2022; Amazon',
    licence: 'CC BY-SA 3.0',
    pairs: pairs('en-de en-fr en-es', ({ target }) => `\\.en_${target}\\.`),
  },
  {
    id: 'voita',
    name: 'Voita consistency sets',
    kind: 'sets',
    description: 'Deixis, lexical cohesion and verb-phrase ellipsis, in film subtitles.',
    credit: 'Voita, Sennrich and Titov, 2019; subtitles from opensubtitles.org',
    licence: 'None stated: check before you pass it on',
    pairs: pairs('en-ru'),
    tokenised: true,
  },
];
