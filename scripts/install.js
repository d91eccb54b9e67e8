/** Installs the packages, unless those of the lock file are there already. Needs nothing but Node. */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fail, ROOT, run } from './run.js';

const readJson = (...path) => JSON.parse(readFileSync(join(ROOT, ...path), 'utf8'));

const needed = readJson('package.json').engines.node.replace('>=', '');
if (process.versions.node.localeCompare(needed, 'en', { numeric: true }) < 0)
  fail(`Segue needs Node ${needed} or later, and this is ${process.versions.node}.`);

function isInstalled([path, { version, optional }]) {
  if (!existsSync(join(ROOT, path, 'package.json'))) return optional;
  return readJson(path, 'package.json').version === version;
}

const locked = Object.entries(readJson('package-lock.json').packages).filter(([path]) => path !== '');
if (!locked.every(isInstalled)) run('npm ci --include=dev');
