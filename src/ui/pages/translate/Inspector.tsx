/**
 * With a small model, a key press must reach the shading in 200 ms. So the parts that it does not change are in
 * `memo`, and the views, which run the model again, wait for a pause in typing.
 */
import { useMemo, useState, type ReactElement } from 'react';
import { diagnose, type Diagnosis } from '../../../studies/diagnoses';
import type { ModelRecord } from '../../../library/records';
import type { Scene } from '../../../inspector/scene';
import type { SceneModels } from '../../../inspector/scene-models';
import { findReadyMade } from '../../../library/ready-made/catalogue';
import { isHubName } from '../../../library/ready-made/released';
import { Card } from '../../components/Card';
import { Notice } from '../../components/Notice';
import { useStable } from '../../hooks';
import { Controls } from './Controls';
import { focusOf, type Inspection } from './inspect';
import { MissingModel, RealModelOffer } from './Offers';
import { useExampleText, useSceneModels } from './scene-models';
import { Translations } from './Translations';
import { useInspection } from './use-inspection';
import { Views } from './Views';
import './translate.css';

interface Props {
  scene: Scene;
  onChange: (scene: Scene) => void;
  /** Beside any ready-made model, and not only once the text is beyond it. */
  offersRealModel?: boolean;
}

/** Where two models have the same trouble with the input, it is told once; and the table tells of a toy's. */
function diagnosesOf({ models, rows }: Inspection): Diagnosis[] {
  return models
    .flatMap((model, m) =>
      diagnose(model, rows.some(({ doubts }) => doubts[m]) ? [] : rows.map(({ inspected }) => inspected[m])),
    )
    .filter(
      ({ kind }, at, all) => kind === 'undertrained' || all.findIndex((one) => one.kind === kind) === at,
    );
}

function Workbench({
  scene,
  onChange,
  offersRealModel,
  ...found
}: Props & SceneModels & { model: ModelRecord }): ReactElement {
  const { model, second, missing } = found;
  const example = useExampleText(model);
  const text = scene.text ?? example;
  const models = second ? [model, second] : [model];
  const { inspection, error, loading, typing, activity } = useInspection({ ...scene, text }, models);
  const { chosen, showsNonsense = false } = scene;
  const focus = useMemo(
    () => inspection && focusOf(inspection, { chosen, showsNonsense }),
    [inspection, chosen, showsNonsense],
  );
  const diagnoses = useMemo(() => (inspection ? diagnosesOf(inspection) : []), [inspection]);

  // The offer moves up beside a text that is beyond a toy, but not at each half-typed word.
  const doubted = !!inspection?.rows.some(({ doubts }) => doubts[0]);
  const [beyondToy, setBeyondToy] = useState(doubted);
  if (beyondToy !== doubted && !typing && !loading) setBeyondToy(doubted);
  const offers = findReadyMade(model.id) && (offersRealModel || beyondToy) && !missing.some(isHubName);

  const outdated = typing || loading;
  const [viewed, setViewed] = useState(focus);
  if (viewed !== focus && !(outdated && viewed && focus)) setViewed(focus);

  const change = useStable((changes: Scene) => onChange({ ...scene, ...changes }));
  const pick = useStable((picked: NonNullable<Scene['chosen']>) =>
    change({ chosen: picked, candidates: picked.sentence === focus?.index ? scene.candidates : undefined }),
  );

  const offer = <RealModelOffer toy={model} usable={found.usable} onChange={change} />;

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
          <MissingModel key={name} name={name} standIn={model.name} />
        ))}
        <Card>
          {error && <Notice tone="error">{error}</Notice>}
          {inspection?.rows.length ? (
            <>
              <Translations
                {...{ inspection, focus, showsNonsense, activity }}
                stale={loading}
                onChange={change}
                onPick={pick}
              />
              {diagnoses.map(({ title, text: detail }, at) => (
                <Notice key={at} tone="warning">
                  <strong>{title}.</strong> {detail}
                </Notice>
              ))}
            </>
          ) : (
            !error && (
              <p className="muted inspector-waiting" role="status">
                {loading && text !== '' ? (
                  <span className="working">{activity ?? 'Translating…'}</span>
                ) : (
                  'The translation appears here as you type.'
                )}
              </p>
            )
          )}
        </Card>
        {offers && beyondToy && offer}
        {viewed && (
          <Views
            focus={viewed}
            outdated={outdated}
            view={scene.view}
            candidates={scene.candidates}
            onChange={change}
          />
        )}
        {offers && !beyondToy && offer}
      </div>
    </div>
  );
}

/** Shows a scene, and reports every change to it. It draws nothing until there is a model. */
export function Inspector(props: Props): ReactElement | null {
  const { model, ...found } = useSceneModels(props.scene);
  return model ? <Workbench {...props} {...found} model={model} /> : null;
}
