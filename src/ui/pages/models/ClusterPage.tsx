import { useState, type ReactElement } from 'react';
import { Link } from 'wouter';
import { formatCount, plural } from '../../../base/wording';
import type { StudyRequest } from '../../../studies/engine-api';
import { SOCKEYE_INSTALL } from '../../../studies/cluster/sockeye-install';
import { builtInRecipe, RECIPE_NAMES } from '../../../studies/recipes';
import { SIZE_NAMES, SIZES, TRAINING_BY_SIZE, type SizeName } from '../../../library/settings';
import { Button, LinkButton } from '../../components/Button';
import { Card } from '../../components/Card';
import { Notice } from '../../components/Notice';
import { Page } from '../../components/Page';
import { ProgressBar } from '../../components/ProgressBar';
import { RadioGroup } from '../../components/RadioGroup';
import { Select } from '../../components/Select';
import { download, fileName } from '../../download';
import { useLibrary } from '../../stores/library';
import { useJob } from '../../use-job';
import { engine } from '../../workers/engine';
import { firstReal, useDataChoice } from '../train/use-data-choice';
import './models.css';

const GENERATED = {
  id: 'generated',
  label: 'The recipe’s own (synthetic)',
  description: 'To try the round trip',
};

function describeSize(size: SizeName): string {
  const { width, encoderLayers, decoderLayers } = SIZES[size];
  const { batchTokens } = TRAINING_BY_SIZE[size];
  return `Width ${width}, ${encoderLayers}:${decoderLayers} layers, and this size’s own training settings, with batches of ${formatCount(batchTokens)} tokens.`;
}

function ExportForm(): ReactElement {
  const { studies } = useLibrary();
  const { corpus, setIds, fields } = useDataChoice({ propose: firstReal, otherwise: GENERATED });
  const [chosen, setChosen] = useState('multi-segment');
  const [size, setSize] = useState<SizeName | 'same'>('same');
  const [notes, setNotes] = useState<string[]>();

  const study = studies.find(({ id }) => id === chosen);
  const request: StudyRequest = {
    ...(study
      ? { recipe: study.recipe, corpusId: study.corpusId, setIds: study.setIds }
      : { recipe: chosen }),
    ...(!study && corpus && { corpusId: corpus.id, setIds }),
    ...(size !== 'same' && { size }),
  };
  const save = useJob(
    (...watch) => {
      setNotes(undefined);
      return engine.exportForCluster(request, ...watch);
    },
    (result) => {
      download(fileName(result.name, 'zip'), result.zip);
      setNotes(result.notes);
    },
  );

  const options = [
    ...studies.map(({ id, name }) => ({ id, label: name, description: 'Your study, with its data' })),
    ...RECIPE_NAMES.map(builtInRecipe).map(({ name, title, models }) => ({
      id: name,
      label: title,
      description: `A recipe with ${plural(models.length, 'model')}`,
    })),
  ];
  return (
    <Card title="1. Export">
      <Select label="Study" options={options} value={chosen} onChange={setChosen} />
      {!study && fields}
      <RadioGroup
        label="Model size"
        options={[{ id: 'same', label: 'as in the study' }, ...SIZE_NAMES.map((id) => ({ id, label: id }))]}
        value={size}
        onChange={setSize}
        description={size !== 'same' && describeSize(size)}
      />
      {save.pending && <ProgressBar label="Preparing the text" fraction={save.fraction} />}
      {save.error && <Notice tone="error">{save.error}</Notice>}
      {notes && <Notice tone="success">The zip file is among your downloads.</Notice>}
      {notes?.map((note) => (
        <Notice key={note} tone="warning">
          {note}
        </Notice>
      ))}
      <div className="row">
        <Button
          variant={save.pending ? 'secondary' : 'primary'}
          onPress={save.pending ? save.cancel : save.run}
        >
          {save.pending ? 'Cancel' : 'Export for a cluster'}
        </Button>
      </div>
    </Card>
  );
}

export function ClusterPage(): ReactElement {
  const { loaded } = useLibrary();
  return (
    <Page
      title="Train on a cluster"
      lead="Millions of pairs are too many for one machine. Sockeye trains the same models on many GPUs, and they come back here."
      actions={<LinkButton to="/models">All models</LinkButton>}
    >
      <div className="columns cluster-steps">
        {loaded && <ExportForm />}
        <div className="stack">
          <Card title="2. Train">
            <p>
              Unzip the file on the cluster. It holds the prepared data, the vocabulary and every command.
            </p>
            <pre>{[...SOCKEYE_INSTALL, 'PROCESSES=8 sh run.sh'].join('\n')}</pre>
          </Card>
          <Card title="3. Bring it back">
            <p>
              Drop the folder <code>results</code> on the <Link href="/models">Models page</Link>. The models
              join your own, and Sockeye’s translations and scores become an evaluation.
            </p>
          </Card>
        </div>
      </div>
    </Page>
  );
}
