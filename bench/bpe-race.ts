import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { printNote } from '../src/cli/output';
import { learnBpe } from '../src/text/bpe/learn-bpe';
import { PYTHON } from './processes';

const MERGES = 32_000;
const CORPORA = ['tatoeba-en-fr/fra.txt', 'tatoeba-en-de/deu.txt'];
const SUBWORD_NMT = `import sys; from subword_nmt.learn_bpe import learn_bpe; learn_bpe(sys.stdin, sys.stdout, ${MERGES})`;

async function milliseconds(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** subword-nmt's time over ours, from one run of each; undefined without the corpora. */
export async function bpeSpeedUp(): Promise<number | undefined> {
  const paths = CORPORA.map((path) => resolve(process.env.SEGUE_DATA ?? '../shared/data', 'corpora', path));
  if (!paths.every(existsSync)) return undefined;
  printNote('Measuring: learning BPE');
  const sentences = paths.flatMap((path) => readFileSync(path, 'utf8').split(/[\t\r\n]+/));
  const input = sentences.join('\n');
  const theirs = await milliseconds(() =>
    execFileSync(PYTHON, ['-X', 'utf8', '-c', SUBWORD_NMT], { input, stdio: ['pipe', 'ignore', 'ignore'] }),
  );
  return theirs / (await milliseconds(() => learnBpe(sentences, MERGES)));
}
