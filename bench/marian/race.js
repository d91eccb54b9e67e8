/**
 * `node bench/marian/race.js translate|tune FOLDER [ONNX_FOLDER PACKAGES]`: one Marian model's speed on one thread in
 * Segue, transformers and, given the last two, transformers.js. Needs `npm run build:cli`.
 */
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { runnerImport } from 'vite';
import { peersPython } from '../../scripts/peers-python.js';
import { fail } from '../../scripts/run.js';
import { transformersJsRows } from './transformers-js.js';

const [suite, folder, onnx, packages] = process.argv.slice(2);
if (!['translate', 'tune'].includes(suite) || !folder)
  fail('Give translate or tune, and a Hugging Face folder.');

/** Every engine reads the same made-up ids, and is kept from ending early, so all do the same work. */
const LENGTH = 20;
const batches = (suite === 'translate' ? [1, 16] : [24]).map((sentences) =>
  Array.from({ length: sentences }, (_, i) => Array.from({ length: LENGTH }, (_, j) => 2 + i + 7 * j)),
);
const beside = (name) => fileURLToPath(new URL(name, import.meta.url));

function print(rows) {
  for (const { engine, sentences, seconds } of rows)
    console.log(`${engine}, ${sentences} at once: ${Math.round((sentences * LENGTH) / seconds)} tokens/s`);
}

const { module: segue } = await runnerImport(beside('segue.ts'));
print(await segue.segueRows(suite, folder, batches, new URL('../../dist-cli/', import.meta.url)));
const input = JSON.stringify(batches);
print(JSON.parse(execFileSync(peersPython(), [beside('pytorch.py'), suite, folder], { input })));
if (suite === 'translate' && onnx)
  for await (const rows of transformersJsRows(onnx, packages, batches)) print(rows);
