import type { ReactElement } from 'react';
import { Link, useLocation } from 'wouter';
import type { CorpusRecord } from '../../../library/records';
import './build.css';

const TOOL_TITLES = {
  statistics: 'Statistics',
  clean: 'Clean',
  split: 'Split',
  merge: 'Merge',
  mine: 'Mine a contrastive set',
};
export type Tool = keyof typeof TOOL_TITLES;

/** A corpus's own page, and its tools, as tabs. */
export function ToolLinks({ corpus }: { corpus: CorpusRecord }): ReactElement {
  const [location] = useLocation();
  const home = `/data/corpus/${corpus.id}`;
  const links = [
    [home, 'Browse'],
    ...Object.entries(TOOL_TITLES).map(([tool, title]) => [`${home}/${tool}`, title]),
  ];
  return (
    <div className="tab-list tool-links" role="group" aria-label="Tools for this corpus">
      {links.map(([href, title]) => (
        <Link
          key={href}
          href={href}
          className="tab"
          aria-current={href === location ? 'page' : undefined}
          data-selected={href === location || undefined}
        >
          {title}
        </Link>
      ))}
    </div>
  );
}
