import { useMemo, useState, type ReactElement } from 'react';
import { useLocation, useParams } from 'wouter';
import { recipeLink } from '../../../study/recipe-link';
import type { StudyRecord } from '../../../study/records';
import { SyntheticBadge } from '../../components/Badge';
import { Button, LinkButton } from '../../components/Button';
import { ConfirmButton } from '../../components/ConfirmButton';
import { CopyLink } from '../../components/CopyLink';
import { Notice } from '../../components/Notice';
import { Page } from '../../components/Page';
import { RadioGroup } from '../../components/RadioGroup';
import { formatDuration, plural } from '../../format';
import { useAction } from '../../hooks';
import { useLibrary } from '../../stores/library';
import { cancelStudy, pauseStudy, resumeStudy, useRuns } from '../../stores/runs';
import { EvaluationSummary } from '../evaluate/EvaluationSummary';
import { ContextCurve } from './ContextCurve';
import { Curves } from './Curves';
import { learnersOf } from './learners';
import { ModelCard } from './ModelCard';
import { Stages } from './Stages';
import { canResume, StatusBadge, useStudyStatus } from './status';
import './train.css';

function Study({ study }: { study: StudyRecord }): ReactElement {
  const [, navigate] = useLocation();
  const { corpora, models } = useLibrary();
  const run = useRuns((runs) => runs[study.id]);
  const status = useStudyStatus(study);
  const pause = useAction(() => pauseStudy(study.id));
  const [chosenSeed, setChosenSeed] = useState<string>();

  const live = status === 'running' || status === 'elsewhere' ? run : undefined;
  const seed = chosenSeed ?? String(live?.progress?.seed);
  const shown = study.runs.find((other) => String(other.seed) === seed) ?? study.runs[0];
  const learners = useMemo(
    () => learnersOf(study.recipe, shown.modelIds, models, run?.models),
    [study.recipe, shown.modelIds, models, run?.models],
  );
  const progress = live?.progress?.seed === shown.seed ? live.progress : undefined;
  const corpus = corpora.find(({ id }) => id === study.corpusId);
  const error = pause.error ?? (status === 'failed' ? (run?.error ?? study.error) : undefined);
  const finished = status === 'finished';
  const facts = [
    corpus?.name,
    corpus?.splits && plural(corpus.splits.train.pairs, 'training pair'),
    finished && `took ${formatDuration(study.seconds)}`,
  ];

  const actions = finished ? (
    <>
      <CopyLink
        to={recipeLink(study.recipe)}
        description="It holds this study’s recipe, but none of your data. Whoever opens it is asked before anything runs."
      >
        Link to the recipe
      </CopyLink>
      <LinkButton to={`/studies/${study.id}`}>Report and export</LinkButton>
      <LinkButton to={`/evaluate/${shown.evaluationId}`}>Full evaluation</LinkButton>
      <LinkButton to={`/translate/${shown.modelIds.at(-1)}`} variant="primary">
        Translate with it
      </LinkButton>
    </>
  ) : (
    status !== 'elsewhere' && (
      <>
        <ConfirmButton
          title="Cancel this study?"
          message="The study and its unfinished models are deleted. To go on later, pause it instead."
          confirmLabel="Cancel the study"
          onConfirm={() => cancelStudy(study.id).then(() => navigate('/train'))}
        >
          Cancel
        </ConfirmButton>
        {/* One button for both, so that it keeps the focus. */}
        <Button
          variant={canResume(status) ? 'primary' : 'secondary'}
          isPending={pause.pending}
          onPress={() => (canResume(status) ? resumeStudy(study.id) : pause.run())}
        >
          {canResume(status) ? 'Resume' : 'Pause'}
        </Button>
      </>
    )
  );

  return (
    <Page
      title={study.name}
      badges={
        <span className="row" role="status">
          <StatusBadge status={status} />
          {corpus?.synthetic && <SyntheticBadge />}
        </span>
      }
      lead={facts.filter(Boolean).join(' · ')}
      actions={actions}
    >
      {error && (
        <Notice tone="error" title="The study stopped. Resume goes on from its last checkpoint.">
          {error}
        </Notice>
      )}
      {study.runs.length > 1 && (
        <RadioGroup
          label="Seed"
          options={study.runs.map((other) => ({ id: String(other.seed), label: String(other.seed) }))}
          value={String(shown.seed)}
          onChange={setChosenSeed}
        />
      )}
      {finished ? (
        <EvaluationSummary evaluationId={shown.evaluationId} />
      ) : (
        <Stages learners={learners} progress={progress} />
      )}
      <ContextCurve learners={learners} />
      <Curves learners={learners} />
      <div className="columns">
        {learners.map((learner) => (
          <ModelCard key={learner.id} learner={learner} />
        ))}
      </div>
    </Page>
  );
}

export function StudyPage(): ReactElement | null {
  const { studyId } = useParams();
  const { loaded, studies } = useLibrary();
  const study = studies.find(({ id }) => id === studyId);
  if (study) return <Study study={study} />;
  if (!loaded) return null;
  return (
    <Page title="There is no such study" lead="It may have been deleted, or be stored in another browser.">
      <div className="row">
        <LinkButton to="/train">See your studies</LinkButton>
      </div>
    </Page>
  );
}
