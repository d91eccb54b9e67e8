import type { ReactElement } from 'react';
import { useParams } from 'wouter';
import { Button, LinkButton } from '../../components/Button';
import { EmptyState } from '../../components/EmptyState';
import { Notice } from '../../components/Notice';
import { Page } from '../../components/Page';
import { useQuickStart } from '../../quick-start';
import { useLibrary } from '../../stores/library';
import { Translator } from './Translator';
import './translate.css';

function NoModel(): ReactElement {
  const { train } = useQuickStart();
  return (
    <EmptyState
      title="There is no model to translate with yet"
      actions={
        <>
          <Button variant="primary" isPending={train.pending} onPress={() => train.run()}>
            Run the quick start
          </Button>
          <LinkButton to="/train">Set up a study</LinkButton>
        </>
      }
    >
      Train one first. It appears here after its first validation, while it is still learning.
      {train.error && <Notice tone="error">{train.error}</Notice>}
    </EmptyState>
  );
}

export function TranslatePage(): ReactElement {
  const { modelId } = useParams();
  const { loaded, models } = useLibrary();
  const usable = models.filter(({ state }) => state.validations.length > 0);
  const model =
    usable.find(({ id }) => id === modelId) ??
    usable.find(({ scheme }) => scheme.kind !== 'sentence') ??
    usable.at(0);
  return (
    <Page title="Translate" lead="Type a few sentences, and see which words depend on the ones before them.">
      {model ? <Translator key={model.id} model={model} models={usable} /> : loaded && <NoModel />}
    </Page>
  );
}
