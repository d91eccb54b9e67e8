import { useState, type ReactElement } from 'react';
import { Link, useParams } from 'wouter';
import { range } from '../../../base/collections';
import { formatCount, plural } from '../../../base/wording';
import { readsContext, trainedContextSize } from '../../../corpus/scheme';
import { findModel, isUsable, MAX_CONTEXT_SIZE } from '../../../inspector/scene';
import { translates } from '../../../models/directions';
import { defaultModel } from '../../../inspector/scene-models';
import { findReadyMade } from '../../../library/ready-made/catalogue';
import type { ModelRecord, SetRecord } from '../../../library/records';
import { DEFAULT_BEAM } from '../../../library/settings';
import { Button } from '../../components/Button';
import { Card } from '../../components/Card';
import { DirectionChoice, modelOption } from '../../components/ModelFields';
import { JobStatus } from '../../components/JobStatus';
import { Notice } from '../../components/Notice';
import { Select, type Option } from '../../components/Select';
import { refreshLibrary, useLibrary } from '../../stores/library';
import { useJob } from '../../use-job';
import { engine } from '../../workers/engine';
import { languagesLabel } from '../data/labels';

const SAMPLES = [30, 100, 300, 1_000, 3_000];
const DEFAULT_SAMPLE = 100;

const BEAMS = [
  { id: '1', label: 'Greedy', description: 'The quickest' },
  {
    id: `${DEFAULT_BEAM}`,
    label: `A beam of ${DEFAULT_BEAM}`,
    description: 'As on Translate, and several times slower',
  },
];

function sampleOptions({ items }: SetRecord): Option<string>[] {
  const samples = SAMPLES.filter((count) => count < items);
  return [
    ...samples.map((count) => ({ id: `${count}`, label: plural(count, 'item') })),
    { id: `${items}`, label: `All ${formatCount(items)}` },
  ];
}

const CONTEXT_SIZES = range(MAX_CONTEXT_SIZE).map((n) => ({
  id: `${n + 1}`,
  label: plural(n + 1, 'sentence'),
}));

interface Choices {
  modelId?: string;
  setId?: string;
  languages?: ModelRecord['languages'];
  sample?: number;
  contextSize?: number;
  beam?: number;
}

/** Runs a stored model on a stored set, without context and with. */
export function ModelForm({ onDone }: { onDone: (evaluationId: string) => void }): ReactElement | null {
  const { modelId } = useParams<{ modelId?: string }>();
  const { models, sets } = useLibrary();
  const [choices, setChoices] = useState<Choices>({ modelId });
  const choose = (changes: Choices): void => setChoices({ ...choices, ...changes });

  const usable = models.filter(isUsable);
  const model = findModel(usable, choices.modelId ?? '') ?? defaultModel(usable);
  // Largest first, so that a stored sample never takes the place of its set.
  const suitable = sets
    .filter(({ languages }) => model && translates(model, languages))
    .sort((a, b) => b.items - a.items);
  const set = suitable.find(({ id }) => id === choices.setId) ?? suitable.at(0);
  const sample = Math.min(choices.sample ?? DEFAULT_SAMPLE, set?.items ?? 0);
  const contextSize = choices.contextSize ?? (model ? trainedContextSize(model.scheme) : 0);
  const { beam = 1, languages = model?.languages } = choices;

  const job = useJob(
    async (...watch) =>
      model &&
      set &&
      engine.evaluateModel(
        { modelId: model.id, setId: set.id, languages, sample, contextSize, beam },
        ...watch,
      ),
    async (id) => {
      await refreshLibrary();
      if (id) onDone(id);
    },
  );
  if (!model) return null;
  const isDisabled = job.pending;
  const toy = set && !set.synthetic ? findReadyMade(model.id) : undefined;

  return (
    <Card
      title="Evaluate a model"
      description="It scores and translates a contrastive set, without context and with."
    >
      <div className="fields">
        <Select
          label="Model"
          options={usable.map(modelOption)}
          value={model.id}
          onChange={(id) => choose({ modelId: id, languages: undefined, contextSize: undefined })}
          isDisabled={isDisabled}
        />
        {set && (
          <>
            <Select
              label="Set"
              options={suitable.map(({ id, name, items, languages: own }) => ({
                id,
                label: name,
                description: `${languagesLabel(own)} · ${plural(items, 'item')}`,
              }))}
              value={set.id}
              onChange={(setId) => choose({ setId, sample: undefined })}
              isDisabled={isDisabled}
            />
            {!set.languages && (
              <DirectionChoice
                model={{ ...model, languages }}
                onChange={(chosen) => choose({ languages: chosen })}
              />
            )}
            <Select
              label="Sample"
              options={sampleOptions(set)}
              value={`${sample}`}
              onChange={(count) => choose({ sample: Number(count) })}
              isDisabled={isDisabled}
            />
            {readsContext(model.scheme) && (
              <Select
                label="Context"
                options={CONTEXT_SIZES}
                value={`${contextSize}`}
                onChange={(size) => choose({ contextSize: Number(size) })}
                isDisabled={isDisabled}
              />
            )}
            <Select
              label="Search"
              options={BEAMS}
              value={`${beam}`}
              onChange={(size) => choose({ beam: Number(size) })}
              isDisabled={isDisabled}
            />
          </>
        )}
      </div>
      {toy && (
        <Notice tone="warning">
          {model.name} knows only {toy.knows}, so expect chance on this set. For real text,{' '}
          <Link href="/">get a real model</Link>.
        </Notice>
      )}
      {set ? (
        <Button variant="primary" isPending={job.pending} onPress={job.run}>
          Evaluate {model.name}
        </Button>
      ) : (
        <p className="muted">
          There is no contrastive set in this model’s languages yet. <Link href="/data">Import one</Link>,
          such as ContraPro, or <Link href="/data/catalogue">fetch a public one</Link>, such as DiscEvalMT.
        </p>
      )}
      <JobStatus job={job} label={`${model.name} on ${plural(sample, 'item')}`} />
    </Card>
  );
}
