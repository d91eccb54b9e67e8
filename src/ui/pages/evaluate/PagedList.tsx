import { useRef, type ReactElement, type ReactNode } from 'react';
import type { Listing } from '../../../study/report/examples';
import { Button } from '../../components/Button';
import { Notice } from '../../components/Notice';
import { formatCount, plural } from '../../format';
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
      {pages > 1 && (
        <div className="actions">
          <Button size="small" isDisabled={page === 0} onPress={() => turn(page - 1)}>
            Previous
          </Button>
          <span className="muted small number">
            Page {formatCount(page + 1)} of {formatCount(pages)}
          </span>
          <Button size="small" isDisabled={page + 1 === pages} onPress={() => turn(page + 1)}>
            Next
          </Button>
        </div>
      )}
    </>
  );
}

/** One labelled line of an example. */
export function Line({ label, children }: { label: string; children: ReactNode }): ReactElement {
  return (
    <>
      <dt title={label}>{label}</dt>
      <dd dir="auto">{children}</dd>
    </>
  );
}

export function InContext({ context, sentence }: { context: string[]; sentence?: string }): ReactElement {
  return (
    <>
      {context.length > 0 && <span className="context-text">{context.join(' ')} </span>}
      {sentence}
    </>
  );
}
