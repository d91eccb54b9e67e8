import type { ReactElement } from 'react';
import { formatBytes } from '../format';
import { useImporting } from '../stores/importing';
import { ProgressBar } from './ProgressBar';

/** The download under way. It goes by `name`, or else by the name of each file. */
export function DownloadBar({ name }: { name?: string }): ReactElement {
  const { file, received = 0, total, pauseSeconds } = useImporting(({ progress }) => progress) ?? {};
  if (!file) return <ProgressBar label="Connecting" detail="" />;
  if (received === total && !pauseSeconds)
    return <ProgressBar label={`Checking ${name ?? file}`} detail="" />;
  const arrived = `${formatBytes(received)}${total ? ` of ${formatBytes(total)}` : ''}`;
  return (
    <ProgressBar
      label={name ?? file}
      fraction={total && received / total}
      detail={pauseSeconds ? `${arrived} · trying again in ${Math.ceil(pauseSeconds)} s` : arrived}
    />
  );
}
