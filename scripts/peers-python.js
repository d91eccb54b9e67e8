import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { ROOT, run } from './run.js';

/** The Python in SEGUE_PYTHON as it is, or else one in .venv, with the peers installed. */
export function peersPython() {
  if (process.env.SEGUE_PYTHON) return process.env.SEGUE_PYTHON;
  const windows = process.platform === 'win32';
  const python = resolve(ROOT, '.venv', windows ? 'Scripts/python.exe' : 'bin/python');
  if (!existsSync(python)) run(`${windows ? 'python' : 'python3'} -m venv .venv`);
  run(`"${python}" -m pip install --quiet -r peers/requirements.txt`);
  return python;
}
