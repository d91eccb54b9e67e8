import type { ReactElement } from 'react';
import { useLibrary } from '../stores/library';
import { LinkButton } from './Button';
import { Page } from './Page';

const LISTS = {
  '/data': 'data',
  '/train': 'studies',
  '/studies': 'studies',
  '/models': 'models',
  '/evaluate': 'evaluations',
};

/** The page of a record that is not stored. `list` is the page that lists those that are. */
export function Missing({ what, list }: { what: string; list: keyof typeof LISTS }): ReactElement | null {
  if (!useLibrary(({ loaded }) => loaded)) return null;
  return (
    <Page
      title={`There is no such ${what}`}
      lead="It may have been deleted, or be stored in another browser."
    >
      <div className="row">
        <LinkButton to={list}>See your {LISTS[list]}</LinkButton>
      </div>
    </Page>
  );
}
