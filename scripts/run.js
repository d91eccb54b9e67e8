import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** Runs a shell command in the project's root, showing its output. True if it succeeds. */
export function succeeds(command) {
  return spawnSync(command, { cwd: ROOT, stdio: 'inherit', shell: true }).status === 0;
}

export function fail(message) {
  console.error(message);
  process.exit(1);
}

export function run(command) {
  if (!succeeds(command)) fail(`"${command}" failed.`);
}
