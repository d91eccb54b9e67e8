import { useState, type ReactElement } from 'react';
import { useParams } from 'wouter';
import { messageOf } from '../../../base/errors';
import { readScene, type Scene } from '../../../inspector/scene';
import { Button, LinkButton } from '../../components/Button';
import { EmptyState } from '../../components/EmptyState';
import { Notice } from '../../components/Notice';
import { Page } from '../../components/Page';
import { useStable } from '../../hooks';
import { useQuickStart } from '../../quick-start';
import { useLibrary } from '../../stores/library';
import { SceneActions } from '../present/SceneActions';
import { AnalysisCard } from './AnalysisCard';
import { Inspector } from './Inspector';
import { useSceneModels } from './scene-models';

/** What the user typed outlives the page. */
let draft: Scene = {};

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

function opening({ modelId, scene }: Record<string, string | undefined>): { scene: Scene; error?: string } {
  if (scene === undefined) return { scene: modelId && modelId !== draft.model ? { model: modelId } : draft };
  try {
    return { scene: readScene(scene) };
  } catch (error) {
    return { scene: draft, error: messageOf(error) };
  }
}

export function TranslatePage(): ReactElement {
  const params = useParams();
  const loaded = useLibrary((library) => library.loaded);
  const [{ scene, error }, setState] = useState(() => opening(params));
  const change = (changed: Scene): void => setState({ scene: (draft = changed) });
  const { model } = useSceneModels(scene);
  const open = useStable((example: Scene) => {
    change(example);
    document.querySelector<HTMLElement>('.inspector textarea')?.focus({ preventScroll: true });
    scrollTo(0, 0);
  });
  return (
    <Page
      title="Translate"
      lead="Type a few sentences, and see which words depend on the ones before them."
      actions={model && <SceneActions scene={scene} model={model} />}
    >
      {error && <Notice tone="error">{error}</Notice>}
      {model ? <Inspector scene={scene} onChange={change} /> : loaded && <NoModel />}
      {model && model.scheme.kind !== 'sentence' && (
        <AnalysisCard key={model.id} model={model} onOpen={open} />
      )}
    </Page>
  );
}
