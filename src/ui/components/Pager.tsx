import type { ReactElement } from 'react';
import { formatCount } from '../../base/wording';
import { Button } from './Button';

interface Props {
  /** From 0. */
  page: number;
  pages: number;
  onPage: (page: number) => void;
}

export function Pager({ page, pages, onPage }: Props): ReactElement | null {
  if (pages <= 1) return null;
  return (
    <div className="actions">
      <Button size="small" isDisabled={page === 0} onPress={() => onPage(page - 1)}>
        Previous page
      </Button>
      <span className="muted small number">
        {formatCount(page + 1)} of {formatCount(pages)}
      </span>
      <Button size="small" isDisabled={page + 1 === pages} onPress={() => onPage(page + 1)}>
        Next page
      </Button>
    </div>
  );
}
