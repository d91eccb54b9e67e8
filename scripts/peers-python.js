import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { fail, ROOT, run } from './run.js';

const WINDOWS = process.platform === 'win32';

/** `findBase` names the Python to make the environment with, if it is not there yet. */
function environment(folder, requirements, findBase) {
  const python = resolve(ROOT, folder, WINDOWS ? 'Scripts/python.exe' : 'bin/python');
  if (!existsSync(python)) run(`${findBase()} -m venv ${folder}`);
  run(`"${python}" -m pip install --quiet -r peers/${requirements}`);
  return python;
}

/** The Python in SEGUE_PYTHON as it is, or else one in .venv, with the peers installed. */
export function peersPython() {
  return (
    process.env.SEGUE_PYTHON ||
    environment('.venv', 'requirements.txt', () => (WINDOWS ? 'python' : 'python3'))
  );
}

/** Sockeye needs an older PyTorch, so it has an environment of its own, and a Python that is old enough. */
export function sockeyePython() {
  const findBase = () =>
    ['python3.11', 'python3.10', 'python3.9'].find((name) => spawnSync(name, ['--version']).status === 0) ??
    fail(
      'Sockeye needs Python 3.9 to 3.11. Install one, or name a Python with Sockeye in SEGUE_SOCKEYE_PYTHON.',
    );
  if (process.env.SEGUE_SOCKEYE_PYTHON) return process.env.SEGUE_SOCKEYE_PYTHON;
  const python = environment('.venv/sockeye', 'requirements-sockeye.txt', findBase);
  run(`"${python}" -m pip install --quiet --no-deps sockeye==3.1.34`);
  return python;
}
