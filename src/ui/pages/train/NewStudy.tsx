import { useState, type ReactElement } from 'react';
import { Link, useLocation, useParams } from 'wouter';
import { plural } from '../../../study/report-format';
import { SIZE_NAMES, SIZES, type SizeName } from '../../../study/settings';
import { Button } from '../../components/Button';
import { Card } from '../../components/Card';
import { Disclosure } from '../../components/Disclosure';
import { Notice } from '../../components/Notice';
import { RadioGroup } from '../../components/RadioGroup';
import { Select, type Option } from '../../components/Select';
import { TimeEstimate } from '../../components/TimeEstimate';
import { useAction } from '../../hooks';
import { useLibrary } from '../../stores/library';
import { startStudy } from '../../stores/runs';
import { CONTEXT_KINDS, CONTEXT_SIZES, plansOf, requestOf, suits, type Choices } from './choices';
import { MoreSettings } from './MoreSettings';
import { SetChoices } from './SetChoices';

const GENERATED: Option<string> = {
  id: 'generated',
  label: 'English–German pronouns (synthetic)',
  description: 'Generated when the study starts, with its own contrastive set',
};

const SIZE_ADVICE: Record<SizeName, string> = {
  tiny: 'Learns a generated corpus quickly on any laptop.',
  small: 'For real text: slower, with a larger vocabulary.',
  paper: 'The model of “Baseline revisited”. It needs a GPU, hours, and millions of pairs.',
  base: 'Transformer-base, as in TANDO. It needs a GPU, hours, and millions of pairs.',
};

function describeSize(size: SizeName): string {
  const { width, encoderLayers, decoderLayers } = SIZES[size];
  return `Width ${width}, ${encoderLayers}:${decoderLayers} layers. ${SIZE_ADVICE[size]}`;
}

export function NewStudy(): ReactElement {
  const [, navigate] = useLocation();
  const { corpora, sets } = useLibrary();
  const trainable = corpora.filter(({ hasReferences }) => hasReferences);
  const { corpusId: linkedId } = useParams();
  const [corpusId, setCorpusId] = useState(linkedId ?? trainable.find(({ synthetic }) => !synthetic)?.id);
  const [changes, setChanges] = useState<Partial<Choices>>({});
  const change = (more: Partial<Choices>): void => setChanges((old) => ({ ...old, ...more }));

  const corpus = trainable.find(({ id }) => id === corpusId);
  const choices: Choices = {
    kind: 'multi-segment',
    contextSize: 1,
    size: 'tiny',
    seed: 1,
    training: {},
    ...changes,
    corpus,
    setIds: changes.setIds ?? sets.filter((set) => corpus && suits(set, corpus)).map(({ id }) => id),
  };
  const start = useAction(async () => navigate(`/train/${await startStudy(requestOf(choices))}`));

  const corpusOptions = trainable.map(({ id, name, synthetic, documents, pairs, splits }) => ({
    id,
    label: synthetic && !name.includes('synthetic') ? `${name} (synthetic)` : name,
    description: `${plural(documents, 'document')}, ${plural(pairs, 'pair')}${splits ? ', split' : ''}`,
  }));

  return (
    <Card title="New study">
      <Select
        label="Corpus"
        options={[...corpusOptions, GENERATED]}
        value={corpus?.id ?? GENERATED.id}
        onChange={(id) => {
          setCorpusId(id);
          change({ setIds: undefined });
        }}
        description={
          corpus ? (
            !corpus.splits && 'Whole documents will be held out for validation and testing.'
          ) : (
            <>
              To train on text of your own, <Link href="/data">import it on the Data page</Link>.
            </>
          )
        }
      />
      {corpus && <SetChoices sets={sets} value={choices.setIds} onChange={(setIds) => change({ setIds })} />}
      <RadioGroup
        label="How the model gets its context"
        options={CONTEXT_KINDS}
        value={choices.kind}
        onChange={(kind) => change({ kind })}
      />
      <div className="size-choices">
        <RadioGroup
          label="Sentences of context"
          options={CONTEXT_SIZES}
          value={String(choices.contextSize)}
          onChange={(size) => change({ contextSize: Number(size) })}
        />
        <RadioGroup
          label="Model size"
          options={SIZE_NAMES.map((id) => ({ id, label: id }))}
          value={choices.size}
          onChange={(size) => change({ size })}
          description={describeSize(choices.size)}
        />
      </div>
      <Disclosure title="More settings">
        <MoreSettings choices={choices} onChange={change} />
      </Disclosure>
      {start.error && <Notice tone="error">{start.error}</Notice>}
      <div className="row">
        <Button variant="primary" isPending={start.pending} onPress={() => start.run()}>
          Train both models
        </Button>
        <TimeEstimate plans={plansOf(choices)} />
      </div>
    </Card>
  );
}
