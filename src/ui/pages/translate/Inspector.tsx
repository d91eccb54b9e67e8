/**
 * A key press must reach the shading in 200 ms. So the parts that it does not change are in `memo`, and the views,
 * which run the model again, wait for a pause in typing.
 */
import { useMemo, useState, type ReactElement } from 'react';
import { diagnose, type Diagnosis } from '../../../studies/diagnoses';
import type { ModelRecord } from '../../../library/records';
import type { Scene } from '../../../inspector/scene';
import { Card } from '../../components/Card';
import { Notice } from '../../components/Notice';
import { useAsync, useJustChanged, useStable } from '../../hooks';
import { Controls } from './Controls';
import { focusOf, inspect, type Inspection } from './inspect';
import { useExampleText, useSceneModels, type SceneModels } from './scene-models';
import { Translations } from './Translations';
import { Views } from './Views';
import './translate.css';

const TYPING_PAUSE_MILLISECONDS = 300;

interface Props {
  scene: Scene;
  onChange: (scene: Scene) => void;
}

/** Where two models have the same trouble with the input, it is told once. */
function diagnosesOf({ models, rows }: Inspection): Diagnosis[] {
  return models
    .flatMap((model, m) =>
      diagnose(
        model,
        rows.map(({ inspected }) => inspected[m]),
      ),
    )
    .filter(
      ({ kind }, at, all) => kind === 'undertrained' || all.findIndex((one) => one.kind === kind) === at,
    );
}

function Workbench({
  scene,
  onChange,
  ...found
}: Props & SceneModels & { model: ModelRecord }): ReactElement {
  const { model, second, missing } = found;
  const example = useExampleText(model);
  const text = scene.text ?? example;
  const models = second ? [model, second] : [model];
  const { lines, targetContext, contextSize, beam } = scene;
  const versions = models.map(({ id, name, state }) => [id, name, state.validations.length, state.stopped]);
  const result = useAsync(
    (signal) => inspect({ ...scene, text }, models, signal),
    [JSON.stringify([text, lines, targetContext, contextSize, beam, versions])],
  );
  const inspection = result.value;
  const focus = useMemo(() => inspection && focusOf(inspection, scene.chosen), [inspection, scene.chosen]);
  const diagnoses = useMemo(() => (inspection ? diagnosesOf(inspection) : []), [inspection]);

  const typing = useJustChanged(JSON.stringify([scene.text, targetContext]), TYPING_PAUSE_MILLISECONDS);
  const outdated = typing || result.loading;
  const [viewed, setViewed] = useState(focus);
  if (viewed !== focus && !(outdated && viewed && focus)) setViewed(focus);

  const change = useStable((changes: Scene) => onChange({ ...scene, ...changes }));
  const pick = useStable((chosen: NonNullable<Scene['chosen']>) =>
    change({ chosen, candidates: chosen.sentence === focus?.index ? scene.candidates : undefined }),
  );

  return (
    <div className="inspector">
      <Controls
        {...{ ...found, scene, focus }}
        onChange={change}
        text={text ?? ''}
        rows={inspection?.rows ?? []}
      />
      <div className="stack inspector-results">
        {missing.map((name) => (
          <Notice key={name} tone="warning" title={`The model “${name}” is not in this browser`}>
            Train or import it to see the scene as it was meant. What follows is from {model.name}.
          </Notice>
        ))}
        <Card>
          {result.error && <Notice tone="error">{result.error}</Notice>}
          {inspection && focus ? (
            <>
              <Translations inspection={inspection} focus={focus} stale={result.loading} onPick={pick} />
              {diagnoses.map(({ title, text: detail }, at) => (
                <Notice key={at} tone="warning">
                  <strong>{title}.</strong> {detail}
                </Notice>
              ))}
            </>
          ) : (
            !result.error && (
              <p className="muted inspector-waiting" role="status">
                {result.loading && text !== '' ? 'Translating…' : 'The translation appears here as you type.'}
              </p>
            )
          )}
        </Card>
        {viewed && (
          <Views
            focus={viewed}
            outdated={outdated}
            view={scene.view}
            candidates={scene.candidates}
            onChange={change}
          />
        )}
      </div>
    </div>
  );
}

/** Shows a scene, and reports every change to it. It draws nothing until there is a model. */
export function Inspector(props: Props): ReactElement | null {
  const { model, ...found } = useSceneModels(props.scene);
  return model ? <Workbench {...props} {...found} model={model} /> : null;
}
