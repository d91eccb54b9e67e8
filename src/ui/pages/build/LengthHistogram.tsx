import { useCallback, type ReactElement } from 'react';
import { sum } from '../../../base/collections';
import { plural } from '../../../base/wording';
import { LONGEST_COUNTED, type CorpusStatistics } from '../../../corpus/statistics';
import { toCsv } from '../../../formats/table-export';
import { PictureExport } from '../../charts/ExportMenu';
import { plotSvg } from '../../charts/picture-files';
import { systemColour } from '../../colours';
import { Card } from '../../components/Card';
import { Plot, type PlotLibrary } from '../../components/Plot';

const TITLE = 'Sentence lengths';
const HEIGHT = 240;
const SIDES = ['source', 'target'] as const;

function median(counts: readonly number[]): number {
  let left = sum(counts) / 2;
  return counts.findIndex((count) => (left -= count) <= 0);
}

export function LengthHistogram({ lengths }: Pick<CorpusStatistics, 'lengths'>): ReactElement {
  const draw = useCallback(
    (plot: PlotLibrary, width: number) => {
      const bars = SIDES.flatMap((side) =>
        lengths[side].flatMap((sentences, words) => (sentences > 0 ? { side, words, sentences } : [])),
      );
      type Bar = (typeof bars)[number];
      return plot.plot({
        width,
        height: HEIGHT,
        marginTop: 24,
        marginLeft: 48,
        marginBottom: 38,
        style: { fontSize: '12px' },
        x: {
          label: 'Words',
          labelAnchor: 'center',
          labelArrow: false,
          tickFormat: (words: number) => (words === LONGEST_COUNTED ? `${words}+` : `${words}`),
        },
        y: { label: null, ticks: 2, grid: true },
        fy: { axis: null, padding: 0.35 },
        marks: [
          plot.rectY(bars, {
            fy: 'side',
            x1: ({ words }: Bar) => words - 0.45,
            x2: ({ words }: Bar) => words + 0.45,
            y: 'sentences',
            fill: systemColour(0),
            title: ({ words, sentences }: Bar) =>
              `${plural(words, 'word')}: ${plural(sentences, 'sentence')}`,
          }),
          plot.text(SIDES, { fy: (side: string) => side, frameAnchor: 'top-left', dy: -16, fontWeight: 650 }),
        ],
      });
    },
    [lengths],
  );
  const summary = `The median is ${plural(median(lengths.source), 'word')} in the source and ${median(lengths.target)} in the target.`;
  const csv = (): string =>
    toCsv({
      title: TITLE,
      columns: ['words', ...SIDES],
      rows: lengths.source.map((count, words) => [words, count, lengths.target[words]].map(String)),
    });
  return (
    <Card
      title={TITLE}
      description={summary}
      actions={
        <PictureExport title={TITLE} svg={() => plotSvg(draw, { title: TITLE, note: summary })} csv={csv} />
      }
    >
      <Plot label={`How many sentences have each length. ${summary}`} draw={draw} minHeight={HEIGHT} />
    </Card>
  );
}
