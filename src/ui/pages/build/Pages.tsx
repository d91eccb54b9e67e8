import { useRef, useState, type ReactElement, type ReactNode } from 'react';
import { Pager } from '../../components/Pager';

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
      <Pager page={page} pages={pages} onPage={turn} />
    </div>
  );
}
