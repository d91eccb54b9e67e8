import type { ReactElement } from 'react';
import { sum } from '../../../base/collections';
import { estimateSeconds } from '../../../models/benchmark/results';
import type { ModelPlan } from '../../../studies/plan';
import { formatDuration } from '../../format';
import { useAction } from '../../hooks';
import { measureSpeeds, useDeviceSpeeds } from '../../stores/speeds';
import { Button } from '../../components/Button';
import { Notice } from '../../components/Notice';

/** How long these models take to train here, or a button that finds out. */
export function TimeEstimate({ plans }: { plans: readonly ModelPlan[] }): ReactElement {
  const rows = useDeviceSpeeds();
  const measure = useAction(() => measureSpeeds({ suites: ['train'], sizes: ['tiny'] }));
  const times = plans.map(({ architecture, training }) => estimateSeconds(architecture, training, rows));
  if (times.every((seconds) => seconds !== null))
    return (
      <p className="muted" role="status">
        About <b>{formatDuration(sum(times))}</b> of training on this device, unless it stops early. Long
        context and testing add to that.
      </p>
    );
  return (
    <>
      <Button variant="quiet" isPending={measure.pending} onPress={() => measure.run()}>
        How long will it take?
      </Button>
      {measure.error && <Notice tone="error">{measure.error}</Notice>}
    </>
  );
}
