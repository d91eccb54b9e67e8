import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { plural } from '../../base/wording';
import { deviceTitle, useDevice } from '../stores/device';
import { activeStudyIds, useRuns } from '../stores/runs';

function DeviceChip(): ReactElement {
  const { info, error } = useDevice();
  const detail =
    info?.kind === 'wasm' ? plural(info.threads, 'thread') : info?.software ? 'emulated' : info?.name;
  return (
    <Link href="/device" className="chip" title="The device that runs your models">
      <span className="chip-light" data-state={info ? 'ready' : error && 'failed'} aria-hidden />
      {info ? deviceTitle(info) : error ? 'No device' : 'Starting…'}
      {detail && <span className="chip-detail muted"> {detail}</span>}
    </Link>
  );
}

/** Which device is in use, and the way back to a running study. */
export function Status(): ReactElement {
  const running = useRuns((runs) => activeStudyIds(runs).at(0));
  return (
    <div className="masthead-status">
      {running && (
        <Link href={`/train/${running}`} className="chip">
          <span className="chip-light" data-state="busy" aria-hidden />
          Running
        </Link>
      )}
      <DeviceChip />
    </div>
  );
}
