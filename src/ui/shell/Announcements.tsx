import { useState, type ReactElement } from 'react';
import { Button } from '../components/Button';
import { Notice } from '../components/Notice';
import { useAction } from '../hooks';
import type { Release } from '../offline/releases';
import { takeUpdate, useOffline } from '../stores/offline';

function UpdateOffer({ release }: { release: Release }): ReactElement | null {
  const [declined, setDeclined] = useState(false);
  const update = useAction(() => takeUpdate(release));
  if (declined) return null;
  return (
    <Notice tone={update.error ? 'error' : 'info'}>
      <div className="heading">
        <p>
          <strong>A newer Segue is ready.</strong>{' '}
          {update.error ?? 'Updating reloads the page and keeps your work. A running study is paused.'}
        </p>
        <div className="row">
          <Button size="small" isPending={update.pending} onPress={() => update.run()}>
            Update
          </Button>
          <Button size="small" variant="quiet" onPress={() => setDeclined(true)}>
            Not now
          </Button>
        </div>
      </div>
    </Notice>
  );
}

function InsecureOrigin(): ReactElement | null {
  const [read, setRead] = useState(false);
  if (read) return null;
  return (
    <Notice tone="warning" title="This address is not secure, so Segue is slower here">
      <div className="heading">
        <p>
          Over plain HTTP the browser withholds WebGPU, threads, offline use and persistent storage. To get
          them back, open Segue over HTTPS, or run <code>segue serve</code> on this computer. Work stored at
          this address stays here.
        </p>
        <Button size="small" onPress={() => setRead(true)}>
          Go on without them
        </Button>
      </div>
    </Notice>
  );
}

/** What the user should know whichever page is open. */
export function Announcements(): ReactElement {
  const update = useOffline((offline) => offline.update);
  return (
    <>
      {!isSecureContext && <InsecureOrigin />}
      {update && <UpdateOffer key={update.version} release={update} />}
    </>
  );
}
