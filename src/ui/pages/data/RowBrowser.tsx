import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useRef, useState, type ReactElement, type ReactNode } from 'react';
import { formatCount } from '../../../base/wording';
import { Button } from '../../components/Button';
import { Card } from '../../components/Card';
import { Notice } from '../../components/Notice';
import { NumberField } from '../../components/NumberField';
import { useAsync } from '../../hooks';

const PAGE_ROWS = 100;
/** Browsers cap an element's height at some millions of pixels, so a large corpus scrolls a stretch at a time. */
const STRETCH_ROWS = 50_000;

interface Props<Row> {
  title: string;
  /** What one row is: "pair". */
  noun: string;
  total: number;
  rowHeight: number;
  load: (start: number, count: number) => Promise<Row[]>;
  children: (row: Row, index: number) => ReactNode;
}

/** Any number of rows, of which only those in view are fetched and drawn. Give it a new key for new data. */
export function RowBrowser<Row>({ title, noun, total, rowHeight, load, children }: Props<Row>): ReactElement {
  const scroller = useRef<HTMLDivElement>(null);
  const [wanted, setWanted] = useState({ index: 0 });
  const first = wanted.index - (wanted.index % STRETCH_ROWS);
  const count = Math.min(STRETCH_ROWS, total - first);
  const virtualiser = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 8,
    useFlushSync: false,
  });
  const shown = virtualiser.getVirtualItems();

  const pageOf = (index = 0): number => Math.floor((first + index) / PAGE_ROWS);
  const [firstPage, lastPage] = [pageOf(shown[0]?.index), pageOf(shown.at(-1)?.index)];
  const loaded = useAsync(
    async (signal) => {
      // While the scroll bar is dragged, pages go by faster than they are worth fetching.
      await new Promise((resolve) => setTimeout(resolve, 30));
      const start = Math.max(0, firstPage - 1) * PAGE_ROWS;
      return { start, rows: signal.aborted ? [] : await load(start, (lastPage + 2) * PAGE_ROWS - start) };
    },
    [firstPage, lastPage],
  );
  const rowAt = (index: number): Row | undefined => loaded.value?.rows[index - loaded.value.start];

  useEffect(
    () => virtualiser.scrollToIndex(wanted.index % STRETCH_ROWS, { align: 'start' }),
    [virtualiser, wanted],
  );

  const actions = (
    <>
      {total > STRETCH_ROWS && (
        <>
          <Button
            size="small"
            isDisabled={first === 0}
            onPress={() => setWanted({ index: first - STRETCH_ROWS })}
          >
            Earlier
          </Button>
          <span className="muted small number">
            {formatCount(first + 1)} to {formatCount(first + count)}
          </span>
          <Button
            size="small"
            isDisabled={first + count === total}
            onPress={() => setWanted({ index: first + count })}
          >
            Later
          </Button>
        </>
      )}
      <div className="go-to">
        <NumberField
          label={`Go to ${noun}`}
          hideLabel
          placeholder={`Go to ${noun}…`}
          minValue={1}
          maxValue={total}
          step={1}
          onChange={(number) => Number.isNaN(number) || setWanted({ index: number - 1 })}
        />
      </div>
    </>
  );
  return (
    <Card title={title} actions={actions}>
      {loaded.error && <Notice tone="error">{loaded.error}</Notice>}
      <div ref={scroller} className="row-browser" role="group" aria-label={`Each ${noun}`} tabIndex={0}>
        <div style={{ height: virtualiser.getTotalSize() }}>
          <div style={{ transform: `translateY(${shown[0]?.start ?? 0}px)` }}>
            {shown.map(({ index, size }) => {
              const row = rowAt(first + index);
              return (
                <div
                  key={first + index}
                  data-index={index}
                  ref={virtualiser.measureElement}
                  style={row ? undefined : { height: size }}
                >
                  {row && children(row, first + index)}
                </div>
              );
            })}
          </div>
        </div>
      </div>
    </Card>
  );
}
