import type { CSSProperties, ReactElement } from 'react';
import type { StudyProgress } from '../../../studies/engine-api';
import { ProgressBar } from '../../components/ProgressBar';
import { formatDuration } from '../../format';
import type { Learner } from './learners';

interface StageProps {
  label: string;
  /** How far it had got when last stored. */
  stored: number;
  /** Present while it is the stage at work. */
  live?: StudyProgress;
  colour?: string;
}

function Stage({ label, stored, live, colour }: StageProps): ReactElement {
  const fraction = live?.fraction ?? stored;
  const left = typeof live?.secondsLeft === 'number' ? `${formatDuration(live.secondsLeft)} left` : undefined;
  const resting = fraction === 1 ? 'done' : fraction === 0 ? '' : undefined;
  return (
    <li aria-current={live && 'step'} style={{ '--progress-colour': colour } as CSSProperties}>
      <ProgressBar label={label} fraction={fraction} detail={live ? left : resting} />
    </li>
  );
}

function trainedShare({ state, record }: Learner): number {
  return state?.stopped ? 1 : state && record?.training ? state.step / record.training.steps : 0;
}

/** The whole study at a glance: what is done, what runs, and what is still to come. */
export function Stages({
  learners,
  progress,
}: {
  learners: Learner[];
  progress?: StudyProgress;
}): ReactElement {
  const prepared = learners.some(({ state }) => state) || (progress && progress.stage !== 'prepare');
  return (
    <ol className="stages" aria-label="Stages">
      <Stage
        label="Prepare the text"
        stored={prepared ? 1 : 0}
        live={progress?.stage === 'prepare' && !prepared ? progress : undefined}
      />
      {learners.map((learner) => (
        <Stage
          key={learner.id}
          label={`Train ${learner.name}`}
          colour={learner.colour}
          stored={trainedShare(learner)}
          live={progress?.stage === 'train' && progress.modelId === learner.id ? progress : undefined}
        />
      ))}
      <Stage
        label={progress?.stage === 'evaluate' ? `Test ${progress.system}` : 'Test'}
        stored={0}
        live={progress?.stage === 'evaluate' ? progress : undefined}
      />
    </ol>
  );
}
