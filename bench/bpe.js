// Learns 32,000 BPE merges on both Tatoeba corpora, with Segue and with subword-nmt, and compares the codes.
// subword-nmt must be on PATH (pip install subword-nmt). SEGUE_DATA names the data folder.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { runnerImport } from 'vite';

const MERGES = 32_000;
const ROUNDS = 3;

const load = async (path) => (await runnerImport(fileURLToPath(new URL(path, import.meta.url)))).module;
const { realData } = await load('../testing/paths.ts');
const { formatCodes, learnCodes, WordCounter } = await load('../src/text/bpe/codes.ts');
const { learnBpe } = await load('../src/text/bpe/learn-bpe.ts');

const sentences = ['tatoeba-en-fr/fra.txt', 'tatoeba-en-de/deu.txt']
  .flatMap((file) => readFileSync(realData(`corpora/${file}`), 'utf8').split(/[\t\r\n]+/))
  .filter(Boolean);

const contestants = {
  'subword-nmt': () =>
    execFileSync('subword-nmt', ['learn-bpe', '--symbols', String(MERGES)], {
      input: sentences.join('\n'),
      encoding: 'utf8',
      stdio: ['pipe', 'pipe', 'ignore'],
    }),
  'Segue, the same codes': () => {
    const counter = new WordCounter();
    for (const sentence of sentences) counter.add(sentence);
    return formatCodes(learnCodes(counter, MERGES), 'subword-nmt');
  },
  'Segue, reversible tokeniser': () => learnBpe(sentences, MERGES),
};

const results = Object.keys(contestants).map((name) => ({ name, seconds: [] }));
for (let round = 0; round < ROUNDS; round++) {
  for (const result of results) {
    const start = performance.now();
    result.output = await contestants[result.name]();
    result.seconds.push((performance.now() - start) / 1000);
  }
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const [peer, codes, reversible] = results;
console.log(`${sentences.length} sentences; median of ${ROUNDS} interleaved runs`);
for (const { name, seconds } of results)
  console.log(
    `${name.padEnd(28)}${median(seconds).toFixed(1).padStart(6)} s  ${(median(peer.seconds) / median(seconds)).toFixed(1)}×`,
  );
console.log(
  `The reversible tokeniser took ${reversible.output.toJSON().merges.length} merges to fill ${reversible.output.size} entries.`,
);
console.log(`The codes are ${codes.output === peer.output ? 'identical' : 'DIFFERENT'}.`);
process.exitCode = codes.output === peer.output ? 0 : 1;
