/** The benchmark is built into one file, which is also each contender's process and each kernel thread. */
import { isMainThread } from 'node:worker_threads';
import { messageOf } from '../src/base/errors';
import { CONTENDER_FLAG } from './processes';

async function main(): Promise<unknown> {
  if (!isMainThread) return import('../src/cli/kernel-thread');
  if (process.argv[2] === CONTENDER_FLAG) return (await import('./contender')).serveContender();
  return (await import('./report')).report();
}

main().catch((error: unknown) => {
  process.stderr.write(`error: ${messageOf(error)}\n`);
  process.exit(1);
});
