import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { ROOT } from './paths';

export const CLI = resolve(ROOT, 'dist-cli/segue.js');

interface RunOptions {
  /** Standard input. */
  input?: string;
  cwd?: string;
  timeout?: number;
}

/** Runs the built command. `npm test` builds it first; on its own, a test needs `npm run build:cli`. */
export function segue(args: string[], options: RunOptions = {}) {
  if (!existsSync(CLI)) throw new Error('The command is not built. Run "npm run build:cli".');
  const { status, stdout, stderr, error } = spawnSync(process.execPath, [CLI, ...args], {
    encoding: 'utf8',
    timeout: 300_000,
    maxBuffer: 2 ** 28,
    ...options,
  });
  if (error) throw error;
  return { status, stdout, stderr };
}

/** Runs a command with `--json` and returns its value. Throws unless it succeeds. */
export function segueJson<T = unknown>(args: string[], options?: RunOptions): T {
  const { status, stdout, stderr } = segue([...args, '--json'], options);
  if (status !== 0) throw new Error(`segue ${args.join(' ')} exited with ${status}: ${stderr}`);
  return JSON.parse(stdout) as T;
}
