import type { ReactElement } from 'react';
import { LinkButton } from '../../components/Button';
import { Page } from '../../components/Page';
import { useLibrary } from '../../stores/library';

export function Missing({ what }: { what: string }): ReactElement | null {
  if (!useLibrary(({ loaded }) => loaded)) return null;
  return (
    <Page
      title={`There is no such ${what}`}
      lead="It may have been deleted, or be stored in another browser."
    >
      <div className="row">
        <LinkButton to="/studies">See your studies</LinkButton>
      </div>
    </Page>
  );
}
