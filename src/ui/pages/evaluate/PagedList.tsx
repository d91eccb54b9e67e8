import { useRef, type ReactElement, type ReactNode } from 'react';
import { plural } from '../../../base/wording';
import type { Listing } from '../../../evaluation/report/examples';
import { Notice } from '../../components/Notice';
import { Pager } from '../../components/Pager';
import type { Loaded } from '../../hooks';

interface Props<Row> {
  listing: Loaded<Listing<Row>>;
  noun: string;
  onPage: (page: number) => void;
  children: (row: Row) => ReactNode;
}

export function PagedList<Row extends { index: number }>(props: Props<Row>): ReactElement | null {
  const { listing, noun, onPage, children } = props;
  const top = useRef<HTMLParagraphElement>(null);
  if (listing.error) return <Notice tone="error">{listing.error}</Notice>;
  if (!listing.value) return null;
  const { rows, total, page, pages } = listing.value;
  const turn = (to: number): void => {
    onPage(to);
    top.current?.scrollIntoView({ block: 'center' });
  };
  return (
    <>
      <p ref={top} className="muted small" role="status">
        {total === 0 ? `No ${noun} matches. Widen the filter to see some.` : plural(total, noun)}
      </p>
      {total > 0 && (
        <ol className="examples" aria-busy={listing.loading}>
          {rows.map((row) => (
            <li key={row.index}>{children(row)}</li>
          ))}
        </ol>
      )}
      <Pager page={page} pages={pages} onPage={turn} />
    </>
  );
}
