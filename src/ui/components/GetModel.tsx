import type { ReactElement } from 'react';
import { findReleased, shortName } from '../../library/ready-made/released';
import { formatBytes } from '../format';
import { downloadModel, useImporting } from '../stores/importing';
import { Button } from './Button';
import { DownloadBar } from './DownloadBar';
import { Notice } from './Notice';

interface Props {
  hubName: string;
  size?: 'small' | 'medium' | 'large';
  onStart?: () => void;
}

/** One click fetches a model from the hub. The download belongs to the app, so every such button shows it. */
export function GetModel({ hubName, size, onStart }: Props): ReactElement {
  const importing = useImporting();
  const { cancel, error } =
    importing.hubName === hubName ? importing : { cancel: undefined, error: undefined };
  const bytes = findReleased(hubName)?.bytes;
  function start(): void {
    downloadModel({ name: hubName });
    onStart?.();
  }
  return (
    <div className="get-model">
      {cancel && <DownloadBar name={shortName(hubName)} />}
      {/* One button for both, so that it keeps the focus. */}
      <Button
        variant={cancel ? 'secondary' : 'primary'}
        size={cancel ? 'small' : size}
        isDisabled={!cancel && !!importing.busy}
        onPress={cancel ?? start}
      >
        {cancel ? 'Cancel' : `Get ${shortName(hubName)}${bytes ? ` (${formatBytes(bytes)})` : ''}`}
      </Button>
      {error && <Notice tone="error">{error}</Notice>}
    </div>
  );
}
