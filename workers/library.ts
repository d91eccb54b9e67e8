import { BrowserStorage } from '../src/store/browser-storage';
import { LIBRARY_CHANNEL } from '../src/study/changes';
import { Library } from '../src/study/library';

export function openLibrary(): Library {
  const channel = new BroadcastChannel(LIBRARY_CHANNEL);
  return new Library(new BrowserStorage('segue', () => channel.postMessage(null)));
}
