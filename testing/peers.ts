import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { ROOT } from './paths';

/** Runs the peers' Python in the project's root and returns what it prints. Throws unless it succeeds. */
function python(args: string[], input?: string): string {
  const program = process.env.SEGUE_PYTHON;
  if (!program) throw new Error('Run "npm run test:peers", or name a Python with the peers in SEGUE_PYTHON.');
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    cwd: ROOT,
    input,
    encoding: 'utf8',
    timeout: 1_800_000,
    maxBuffer: 2 ** 28,
  });
  if (error) throw error;
  if (status !== 0) throw new Error(`python ${args.join(' ')} exited with ${status}: ${stderr}`);
  return stdout;
}

/** Runs a script of peers/ that reads one JSON value and prints another. */
export function peerJson<T>(script: string, args: string[], input: unknown = null): T {
  return JSON.parse(python([resolve(ROOT, 'peers', script), ...args], JSON.stringify(input))) as T;
}
