import { useRef, useState, type ReactElement, type ReactNode } from 'react';
import { Button } from '../../components/Button';
import { formatCount } from '../../format';

interface Props<Row> {
  rows: readonly Row[];
  size: number;
  children: (shown: Row[]) => ReactNode;
}

/** A long list, a page at a time. Give it a new `key` to return to the first page. */
export function Pages<Row>({ rows, size, children }: Props<Row>): ReactElement {
  const [wanted, setWanted] = useState(0);
  const top = useRef<HTMLDivElement>(null);
  const pages = Math.max(1, Math.ceil(rows.length / size));
  const page = Math.min(wanted, pages - 1);
  function turn(to: number): void {
    setWanted(to);
    top.current?.scrollIntoView();
  }
  return (
    <div ref={top} className="stack paged">
      {children(rows.slice(page * size, (page + 1) * size))}
      {pages > 1 && (
        <div className="actions">
          <Button size="small" isDisabled={page === 0} onPress={() => turn(page - 1)}>
            Previous page
          </Button>
          <span className="muted small number">
            {formatCount(page + 1)} of {formatCount(pages)}
          </span>
          <Button size="small" isDisabled={page + 1 === pages} onPress={() => turn(page + 1)}>
            Next page
          </Button>
        </div>
      )}
    </div>
  );
}
