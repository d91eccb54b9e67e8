import type { ReactElement } from 'react';
import { Link } from 'wouter';
import { plural } from '../../base/wording';
import { formatBytes } from '../format';
import { deviceTitle, useDevice } from '../stores/device';
import { useImporting } from '../stores/importing';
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

function DownloadChip(): ReactElement | null {
  const { busy, progress } = useImporting();
  if (busy !== 'download') return null;
  return (
    <Link href="/models" className="chip" title="A model is being fetched">
      <span className="chip-light" data-state="busy" aria-hidden />
      Fetching
      {progress && <span className="chip-detail muted number"> {formatBytes(progress.received)}</span>}
    </Link>
  );
}

/** Which device is in use, and the way back to a running study or a download. */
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
      <DownloadChip />
      <DeviceChip />
    </div>
  );
}
