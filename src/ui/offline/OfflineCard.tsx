import { useState, type ReactElement } from 'react';
import { Button } from '../components/Button';
import { Card } from '../components/Card';
import { Notice } from '../components/Notice';
import { useAction } from '../hooks';
import { lookForUpdate, offlineObstacle, useOffline } from '../stores/offline';
import { checkOffline, type Finding } from './check';
import './offline.css';

function Findings({ findings }: { findings: Finding[] }): ReactElement {
  const ready = findings.every(({ passed }) => passed);
  return (
    <Notice tone={ready ? 'success' : 'error'} title={ready ? 'Ready for offline' : 'Not ready for offline'}>
      <ul className="findings">
        {findings
          .filter(({ passed }) => passed === ready)
          .map(({ text }, index) => (
            <li key={index}>{text}</li>
          ))}
      </ul>
    </Notice>
  );
}

function Updates(): ReactElement | null {
  const { running, update } = useOffline();
  const [looked, setLooked] = useState(false);
  const look = useAction(() => lookForUpdate().then(() => setLooked(true)));
  if (!running) return null;
  const outcome = look.error
    ? 'The host could not be reached.'
    : update
      ? 'A newer one is ready.'
      : looked && 'It is the newest.';
  return (
    <div className="heading">
      <p className="small muted" role="status">
        Build {running.version}. {outcome}
      </p>
      <Button variant="quiet" size="small" isPending={look.pending} onPress={() => look.run()}>
        Look for an update
      </Button>
    </div>
  );
}

export function OfflineCard(): ReactElement {
  const obstacle = offlineObstacle();
  const [findings, setFindings] = useState<Finding[]>();
  const check = useAction(async () => {
    setFindings(undefined);
    setFindings(await checkOffline());
  });
  return (
    <Card
      title="Offline"
      description="After one visit Segue works without a network. It never updates unless you ask."
    >
      {obstacle ? (
        <Notice tone="warning" title="Not available here">
          {obstacle}
        </Notice>
      ) : (
        <>
          <Button isPending={check.pending} onPress={() => check.run()}>
            Check that it is ready for offline
          </Button>
          {findings && <Findings findings={findings} />}
          <Updates />
        </>
      )}
    </Card>
  );
}
