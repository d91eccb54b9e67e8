import type { ReactElement } from 'react';
import { sum } from '../../../base/collections';
import { plural } from '../../../base/wording';
import type { StudyRequest } from '../../../studies/engine-api';
import { estimateSeconds } from '../../../models/benchmark/results';
import { formatDuration } from '../../format';
import { useAsync } from '../../hooks';
import { useDevice } from '../../stores/device';
import { useLibrary } from '../../stores/library';
import { measureSpeeds, useDeviceSpeeds } from '../../stores/speeds';
import { data } from '../../workers/data';

/** No more exact than the estimate is. */
const roughly = (seconds: number): string =>
  seconds < 55
    ? formatDuration(10 * Math.ceil(seconds / 10))
    : formatDuration(60 * Math.round(seconds / 60)).replace(/ 0 s$/, '');

interface Props {
  request: StudyRequest;
  /** False while a study would spoil the timing. */
  canMeasure: boolean;
}

/** How long the study takes here. The device is timed the first time that this is asked. */
export function StudyEstimate({ request, canMeasure }: Props): ReactElement {
  const rows = useDeviceSpeeds();
  const device = useDevice(({ info }) => info);
  const timed = rows.some(({ suite }) => suite === 'train');
  const trained = useLibrary(({ models }) => models.filter(({ state }) => state.stopped).length);
  const { value: workload, error } = useAsync(
    () => data.studyWorkload(request),
    [JSON.stringify(request), trained],
  );
  const timing = useAsync(
    async (signal) => {
      if (device && canMeasure && !timed)
        await measureSpeeds({ suites: ['train'], sizes: ['tiny'] }, undefined, signal);
    },
    [device, canMeasure, timed],
  );

  function text(): string {
    if (!workload) return error ?? '';
    const { pieces, models, shared } = workload;
    const reused = shared > 0 ? `, of which ${shared} ${shared === 1 ? 'is' : 'are'} trained already` : '';
    const count = `${plural(models, 'model')}${reused}.`;
    if (!timed) return `${count} ${timing.error ?? (canMeasure ? 'Timing this device…' : '')}`;
    const seconds = pieces.map(
      ({ architecture, tokens }) =>
        estimateSeconds(architecture, { steps: 1, batchTokens: tokens }, rows) ?? 0,
    );
    return `${count} About ${roughly(sum(seconds))} on this device, unless training stops early.`;
  }

  return (
    <p className="muted" role="status">
      {text()}
    </p>
  );
}
