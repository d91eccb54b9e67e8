// Runs the built benchmark. Where Node finds no GPU, it is given the browser's software adapter.
import { spawnSync } from 'node:child_process';
import { findBrowser, findSoftwareDriver, useSoftwareDriver } from './browser.js';

const PROBE = `const gpu = (await import('webgpu')).create([]); process.exit((await gpu.requestAdapter()) ? 0 : 1);`;

if (spawnSync(process.execPath, ['--input-type=module', '--eval', PROBE]).status !== 0) {
  const browser = await findBrowser();
  const driver = browser && findSoftwareDriver(browser);
  if (driver) useSoftwareDriver(driver);
}

const args = ['dist-bench/segue-bench.cjs', ...process.argv.slice(2)];
process.exitCode = spawnSync(process.execPath, args, { stdio: 'inherit' }).status ?? 1;
