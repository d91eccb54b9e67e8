import { InputError } from '../src/base/errors';
import { BrowserStorage } from '../src/library/browser/browser-storage';
import { LIBRARY_CHANNEL } from '../src/library/changes';
import { Library } from '../src/library/library';
import { withReadyMade } from '../src/models/ready-made';

/** A worker's script lies one folder below the app's root. */
async function readAppFile(path: string): Promise<Uint8Array> {
  const response = await fetch(new URL(`../${path}`, location.href)).catch(() => undefined);
  if (!response?.ok)
    throw new InputError(`The file ${path} could not be loaded. Check the connection, and try again.`);
  return new Uint8Array(await response.arrayBuffer());
}

export function openLibrary(): Library {
  const channel = new BroadcastChannel(LIBRARY_CHANNEL);
  const storage = new BrowserStorage('segue', () => channel.postMessage(null));
  return new Library(withReadyMade(storage, readAppFile));
}
