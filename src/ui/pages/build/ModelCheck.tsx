import { useState, type ReactElement } from 'react';
import { Link } from 'wouter';
import { formatCount } from '../../../base/wording';
import { solvedWarning } from '../../../corpus/mining/fairness';
import { translates } from '../../../models/directions';
import type { SetCheck } from '../../../evaluation/check-set';
import type { SetDraft } from '../../../library/corpus-tools/sets';
import type { Accuracy } from '../../../metrics/contrastive';
import { formatPercent } from '../../../metrics/report-format';
import { Button } from '../../components/Button';
import { Card } from '../../components/Card';
import { JobStatus } from '../../components/JobStatus';
import { Notice } from '../../components/Notice';
import { Select } from '../../components/Select';
import { formatWholePercent } from '../../format';
import { useLibrary } from '../../stores/library';
import { useJob } from '../../use-job';
import { engine } from '../../workers/engine';

function Figure({ name, accuracy }: { name: string; accuracy: Accuracy }): ReactElement {
  const { value, hits, count, low, high } = accuracy;
  return (
    <div>
      <dt className="field-label">{name}</dt>
      <dd className="number">
        <strong className="headline">{formatPercent(value)}</strong>
        <span className="muted small">
          {formatCount(hits)} of {formatCount(count)}
          <br />
          95% interval {formatWholePercent(low)}–{formatWholePercent(high)}
        </span>
      </dd>
    </div>
  );
}

function Verdict({ withoutContext, withContext }: SetCheck): ReactElement {
  const warning = solvedWarning(withoutContext);
  return (
    <>
      <dl className="small-fields">
        <Figure name="Without context" accuracy={withoutContext} />
        {withContext && <Figure name="With context" accuracy={withContext} />}
      </dl>
      <Notice tone={warning ? 'warning' : 'success'}>
        {warning ??
          `Without context this model does no better than a guess (${formatWholePercent(withoutContext.chance ?? 0)}).`}
      </Notice>
    </>
  );
}

/** Scores the draft with a stored model, to see whether it can be passed without context. */
export function ModelCheck({ draft }: { draft: SetDraft }): ReactElement {
  const models = useLibrary((library) => library.models).filter((model) =>
    translates(model, draft.languages),
  );
  const [chosenId, setChosenId] = useState<string>();
  const modelId = (models.find(({ id }) => id === chosenId) ?? models.at(0))?.id;
  const [result, setResult] = useState<{ check: SetCheck; draft: SetDraft; modelId?: string }>();
  const job = useJob(
    (...watch) => engine.checkSet({ modelId: modelId ?? '', languages: draft.languages }, draft, ...watch),
    (check) => setResult({ check, draft, modelId }),
  );
  return (
    <Card
      title="Does it need context?"
      description="A model that is given no context should do no better than a guess."
    >
      {modelId === undefined ? (
        <p className="muted">
          You have no model for these languages yet. <Link href="/train">Train one</Link>, and come back: this
          draft is kept.
        </p>
      ) : (
        <div className="inline-form">
          <Select
            label="Model"
            options={models.map(({ id, name }) => ({ id, label: name }))}
            value={modelId}
            onChange={setChosenId}
          />
          <Button isPending={job.pending} onPress={job.run}>
            Score
          </Button>
        </div>
      )}
      <JobStatus job={job} label="Scoring" />
      {result && result.modelId === modelId && !job.pending && (
        <>
          <Verdict {...result.check} />
          {result.draft !== draft && <p className="muted small">The set has changed since it was scored.</p>}
        </>
      )}
    </Card>
  );
}
