import { useState, type ReactElement } from 'react';
import type { Scene } from '../../../study/scene';
import { range } from '../../../base/collections';
import { readsTargetContext, schemeName, trainedContextSize } from '../../../corpus/scheme';
import type { ModelRecord } from '../../../study/records';
import { DEFAULT_BEAM, MAX_BEAM } from '../../../study/settings';
import { SyntheticBadge } from '../../components/Badge';
import { Card } from '../../components/Card';
import { Disclosure } from '../../components/Disclosure';
import { Notice } from '../../components/Notice';
import { NumberField } from '../../components/NumberField';
import { RadioGroup } from '../../components/RadioGroup';
import { Select, type Option } from '../../components/Select';
import { TextField } from '../../components/TextField';
import { formatDate, plural } from '../../format';
import { useAsync } from '../../hooks';
import { useLibrary } from '../../stores/library';
import { data } from '../../workers/data';
import { compare } from './compare';
import { Comparison, type Row } from './Comparison';

const LONGEST_CONTEXT = 5;

function optionOf({ id, name, scheme, createdAt }: ModelRecord): Option<string> {
  return { id, label: name, description: `${schemeName(scheme)} · ${formatDate(createdAt)}` };
}

function summarise(rows: Row[]): string {
  if (rows[0].withContext === undefined)
    return 'This model reads no context, so there is nothing to compare.';
  const changed = rows.filter((row) => row.withContext !== row.withoutContext).length;
  return `${changed} of ${plural(rows.length, 'sentence')} ${changed === 1 ? 'differs' : 'differ'}.`;
}

export function Translator({
  model,
  models,
  scene,
  onChange,
}: {
  model: ModelRecord;
  models: ModelRecord[];
  scene: Scene;
  onChange: (scene: Scene) => void;
}): ReactElement {
  const { corpusId = '' } = model;
  const corpus = useLibrary(({ corpora }) => corpora.find(({ id }) => id === model.corpusId));
  const example = useAsync(() => data.exampleText(corpusId), [corpusId]).value ?? '';
  const text = scene.text ?? example;
  const trainedSize = trainedContextSize(model.scheme);
  const [contextSize, setContextSize] = useState(trainedSize);
  const [rivalId, setRivalId] = useState(model.id);
  const [beam, setBeam] = useState(DEFAULT_BEAM);
  const [targetContext, setTargetContext] = useState('');

  const request = {
    text,
    modelId: model.id,
    rivalId,
    contextSize,
    beam,
    targetContext,
  };
  const result = useAsync(
    (signal) => compare(request, signal),
    [...Object.values(request), model.state.validations.length],
  );
  const rows = result.value ?? [];
  const baselines = models.filter(
    ({ scheme, corpusId }) => scheme.kind === 'sentence' && corpusId === model.corpusId,
  );

  return (
    <div className="translator">
      <Card>
        <Select
          label="Model"
          options={models.map(optionOf)}
          value={model.id}
          onChange={(id) => onChange({ ...scene, model: id })}
          description={`${schemeName(model.scheme)}, ${plural(model.state.step, 'step')}${model.state.stopped ? '' : ' so far'}`}
        />
        <TextField
          label="Document"
          rows={7}
          value={text}
          onChange={(typed) => onChange({ ...scene, text: typed })}
          description="Each sentence is context for the next. A blank line starts a new document."
        />
        {trainedSize > 0 && (
          <RadioGroup
            label="Sentences of context"
            options={range(Math.max(LONGEST_CONTEXT, trainedSize)).map((n) => ({
              id: `${n + 1}`,
              label: `${n + 1}`,
            }))}
            value={String(contextSize)}
            onChange={(size) => setContextSize(Number(size))}
            description={
              contextSize > trainedSize && `It was trained with ${trainedSize}, so more may confuse it.`
            }
          />
        )}
        <Disclosure title="More settings">
          {trainedSize > 0 && baselines.length > 0 && (
            <Select
              label="Without context, translate with"
              options={[{ id: model.id, label: 'The same model' }, ...baselines.map(optionOf)]}
              value={rivalId}
              onChange={setRivalId}
            />
          )}
          {readsTargetContext(model.scheme) && (
            <TextField
              label="Target context"
              rows={3}
              value={targetContext}
              onChange={setTargetContext}
              description="Your own translations, one line for each sentence. Where a line is empty, the model uses its own."
            />
          )}
          <NumberField
            label="Beam size"
            description="How many partial translations the search keeps."
            minValue={1}
            maxValue={MAX_BEAM}
            step={1}
            value={beam}
            onChange={(size) => setBeam(Number.isNaN(size) ? DEFAULT_BEAM : size)}
          />
        </Disclosure>
      </Card>
      <Card>
        {result.error && <Notice tone="error">{result.error}</Notice>}
        {rows.length > 0 && <Comparison rows={rows} stale={result.loading} />}
        {!result.error && (
          <p className="muted small" role="status">
            {rows.length > 0
              ? summarise(rows)
              : result.loading
                ? 'Translating…'
                : 'The translation appears here as you type.'}
          </p>
        )}
        {corpus?.synthetic && (
          <p className="muted small">
            <SyntheticBadge /> This model knows only the words and patterns of a generated corpus, so other
            text comes out garbled.
          </p>
        )}
      </Card>
    </div>
  );
}
