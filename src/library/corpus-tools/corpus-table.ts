import { formatCount } from '../../base/wording';
import { SPLITS } from '../../corpus/documents';
import type { BlockSizes, CorpusStatistics, SizesBySplit } from '../../corpus/statistics';
import type { Table } from '../../formats/table-export';

export const CORPUS_TABLE_LEGEND =
  'Sentence pairs, and in brackets the smallest, largest and mean context block.';

type TextRow = (string | undefined)[];

const HEADINGS = { all: 'Not split', train: 'Train', dev: 'Dev', test: 'Test' };

function describe({ pairs, blocks, min, max }: BlockSizes): string {
  return `${formatCount(pairs)} (${min}/${max}/${Math.round(pairs / blocks)})`;
}

/** Laid out as Table 1 of TANDO. */
export function corpusTable({ domains, total }: CorpusStatistics): Omit<Table, 'rows'> & { rows: TextRow[] } {
  const splits = (['all', ...SPLITS] as const).filter((split) => total[split]);
  const row = (name: string, sizes: SizesBySplit): TextRow => [
    name,
    ...splits.map((split) => sizes[split] && describe(sizes[split])),
  ];
  return {
    title: 'Corpus statistics',
    columns: ['Domain', ...splits.map((split) => `${HEADINGS[split]} (min/max/avg)`)],
    rows: [...domains.map(({ domain, sizes }) => row(domain, sizes)), row('All', total)],
  };
}
