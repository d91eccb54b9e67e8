import type { ReactElement } from 'react';
import { diagnose, type Diagnosis } from '../../../study/diagnoses';
import type { ModelRecord } from '../../../study/records';
import type { Scene } from '../../../study/scene';
import { Card } from '../../components/Card';
import { Notice } from '../../components/Notice';
import { Tabs } from '../../components/Tabs';
import { useAsync } from '../../hooks';
import { Attention } from './Attention';
import { Candidates } from './Candidates';
import { Controls } from './Controls';
import { focusOf, inspect, type Focus, type Inspection } from './inspect';
import { useExampleText, useSceneModels, type SceneModels } from './scene-models';
import { Tokens } from './Tokens';
import { Translations } from './Translations';
import { Why } from './Why';
import './translate.css';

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

function Views({ focus, scene, onChange }: Props & { focus: Focus }): ReactElement {
  const chosen = { sentence: focus.index, second: focus.second };
  const pick = (word: number): void => onChange({ ...scene, chosen: { ...chosen, word } });
  const setCandidates = (candidates: string[]): void =>
    onChange({ ...scene, candidates, chosen: scene.chosen ?? chosen });
  return (
    <Card>
      <Tabs
        label="The chosen sentence"
        value={scene.view ?? 'why'}
        onChange={(view) => onChange({ ...scene, view })}
        tabs={[
          { id: 'why', title: 'Why this word', content: <Why focus={focus} onPick={pick} /> },
          { id: 'attention', title: 'Attention', content: <Attention focus={focus} /> },
          { id: 'tokens', title: 'Tokens', content: <Tokens sentence={focus.sentence} /> },
          {
            id: 'candidates',
            title: 'Candidates',
            content: <Candidates focus={focus} given={scene.candidates} onChange={setCandidates} />,
          },
        ]}
      />
    </Card>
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
  const focus = inspection && focusOf(inspection, scene.chosen);

  function pick(chosen: NonNullable<Scene['chosen']>): void {
    onChange({
      ...scene,
      chosen,
      candidates: chosen.sentence === focus?.index ? scene.candidates : undefined,
    });
  }

  return (
    <div className="inspector">
      <Controls {...{ ...found, scene, onChange, focus }} text={text ?? ''} rows={inspection?.rows ?? []} />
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
              {diagnosesOf(inspection).map(({ title, text: detail }, at) => (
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
        {focus && <Views {...{ focus, scene, onChange }} />}
      </div>
    </div>
  );
}

/** Shows a scene, and reports every change to it. It draws nothing until there is a model. */
export function Inspector(props: Props): ReactElement | null {
  const { model, ...found } = useSceneModels(props.scene);
  return model ? <Workbench {...props} {...found} model={model} /> : null;
}
