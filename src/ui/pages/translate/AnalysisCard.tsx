import { memo, useState, type ReactElement } from 'react';
import type { AnalysisRequest } from '../../../study/analysis';
import { findReadyMade } from '../../../study/ready-made/catalogue';
import type { ModelRecord } from '../../../study/records';
import { translates, type Scene } from '../../../study/scene';
import { SyntheticBadge } from '../../components/Badge';
import { Button, LinkButton } from '../../components/Button';
import { Card } from '../../components/Card';
import { Notice } from '../../components/Notice';
import { ProgressBar } from '../../components/ProgressBar';
import { Select } from '../../components/Select';
import { formatCount, formatDuration, plural } from '../../format';
import { useAsync } from '../../hooks';
import { useLibrary } from '../../stores/library';
import { engine } from '../../workers/engine';
import { AnalysisView } from './AnalysisView';

const LIMITS = [300, 1_000, 3_000, 12_000];

interface TestData {
  id: string;
  label: string;
  description: string;
  synthetic: boolean;
  collection: AnalysisRequest['data']['collection'];
}

/** Sets and corpora that are in the model's languages, or do not say. Those of its own study come first. */
function useTestData(model: ModelRecord): TestData[] {
  const { sets, corpora, studies } = useLibrary();
  const own = studies
    .filter(({ runs }) => runs.some(({ modelIds }) => modelIds.includes(model.id)))
    .flatMap(({ setIds, corpusId }) => [...setIds, corpusId]);
  const stored = [...sets, ...corpora.filter(({ hasReferences }) => hasReferences)]
    .filter(({ languages }) => translates(model, languages))
    .sort((a, b) => Number(own.includes(b.id)) - Number(own.includes(a.id)))
    .map((record): TestData => ({
      ...{ id: record.id, label: record.name, synthetic: record.synthetic },
      ...('items' in record
        ? { collection: 'sets', description: plural(record.items, 'contrastive item') }
        : {
            collection: 'corpora',
            description: plural(record.splits?.test.pairs ?? record.pairs, 'test pair'),
          }),
    }));
  const heldOut = {
    id: model.id,
    label: 'Its held-out set',
    description: 'Contrastive items that it was not trained on',
  };
  return findReadyMade(model.id)?.testSet
    ? [{ ...heldOut, synthetic: true, collection: 'models' }, ...stored]
    : stored;
}

/** Nothing runs until it is asked for, and leaving the page stops it. */
export const AnalysisCard = memo(function AnalysisCard({
  model,
  onOpen,
}: {
  model: ModelRecord;
  onOpen: (scene: Scene) => void;
}): ReactElement {
  const options = useTestData(model);
  const [chosenId, setChosenId] = useState<string>();
  const [limit, setLimit] = useState(LIMITS[0]);
  const [asked, setAsked] = useState<{ data: TestData; limit: number }>();
  const [progress, setProgress] = useState<{ fraction: number; secondsLeft: number }>();
  const chosen = options.find(({ id }) => id === chosenId) ?? options.at(0);

  const { value, error, loading } = useAsync(
    async (signal) => {
      if (!asked) return undefined;
      setProgress(undefined);
      const started = performance.now();
      const report = (fraction: number): void =>
        setProgress({ fraction, secondsLeft: ((performance.now() - started) / 1_000) * (1 / fraction - 1) });
      return {
        ...asked,
        analysis: await engine.analyseContext({ modelId: model.id, ...asked }, report, signal),
      };
    },
    [asked],
  );
  const running = !!asked && loading;

  return (
    <Card
      title={<>Over a test set {value?.data.synthetic && <SyntheticBadge />}</>}
      description={`How much context ${model.name} can use, from how far back, and for which words.`}
    >
      {chosen ? (
        <div className="analysis-controls">
          <Select label="Test data" options={options} value={chosen.id} onChange={setChosenId} />
          <Select
            label="Sample"
            options={LIMITS.map((count) => ({
              id: String(count),
              label: `Up to ${formatCount(count)} sentences`,
            }))}
            value={String(limit)}
            onChange={(count) => setLimit(Number(count))}
          />
          <Button onPress={() => setAsked(running ? undefined : { data: chosen, limit })}>
            {running ? 'Cancel' : 'Measure'}
          </Button>
        </div>
      ) : (
        <div className="row">
          <p className="muted">This needs a contrastive set or a corpus in the model’s languages.</p>
          <LinkButton to="/data" size="small">
            Add or generate one
          </LinkButton>
        </div>
      )}
      {running && (
        <ProgressBar
          label="Scoring under every context size"
          fraction={progress?.fraction}
          detail={progress && `${formatDuration(progress.secondsLeft)} left`}
        />
      )}
      {error && <Notice tone="error">{error}</Notice>}
      {value && !running && <AnalysisView analysis={value.analysis} model={model} onOpen={onOpen} />}
    </Card>
  );
});
