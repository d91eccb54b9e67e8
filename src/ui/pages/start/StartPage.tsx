import type { ReactElement } from 'react';
import { LinkButton } from '../../components/Button';
import { Page } from '../../components/Page';

export function StartPage(): ReactElement {
  return (
    <Page title="See what the previous sentence does to a translation">
      <div className="row">
        <LinkButton to="/data">Use my own data</LinkButton>
        <LinkButton to="/evaluate">Evaluate my system’s output</LinkButton>
      </div>
    </Page>
  );
}
