/** `segue corpus`. */
import { parse, resolve } from 'node:path';
import { sum } from '../base/collections';
import { plural } from '../base/wording';
import type { Corpus } from '../corpus/steps';
import { baseName } from '../formats/input-file';
import { pairName } from '../formats/languages';
import { readCorpus, type ReadCorpus } from '../formats/read-corpus';
import { listed } from '../formats/wording';
import { writeCorpusJsonl } from '../formats/write-jsonl';
import type { StepFlags } from './commands/corpus-steps';
import { describeFindings, examineCorpus } from './corpus-findings';
import { checkMiningFlags, reserveContrapro } from './corpus-mine';
import { buildCorpus, describeSteps, startsSplit, tallied, type Tally } from './corpus-steps';
import { openFiles } from './input-files';
import { printNote, printResult } from './output';
import { readOptions, type ReadFlags } from './read-options';
import { writeWhole } from './write-file';

export interface CorpusFlags extends ReadFlags, StepFlags {
  out?: string;
  json?: boolean;
}

function describe(corpus: ReadCorpus, documents: number, pairs: number): string {
  const roles = corpus.fields
    .filter(({ role, sample }) => role !== 'ignore' && sample !== '')
    .map(({ name, role }) => `${role} = ${baseName(name)}`);
  return [
    `${plural(documents, 'document')}, ${plural(pairs, 'pair')}`,
    `Format     ${corpus.format}, ${plural(corpus.files.length, 'file')}`,
    `Languages  ${corpus.languages ? pairName(corpus.languages) : 'not known; give them with --langs'}`,
    ...(roles.length > 0 ? [`Roles      ${listed(roles)}`] : []),
    ...(corpus.systemNames.length > 0 ? [`Systems    ${listed(corpus.systemNames)}`] : []),
  ].join('\n');
}

export async function runCorpus(paths: string[], flags: CorpusFlags): Promise<void> {
  checkMiningFlags(flags);
  const inputs: (Tally & { corpus: ReadCorpus })[] = [];
  const parts: Corpus[] = [];
  for (const group of flags.merge ? paths.map((path) => [path]) : [paths]) {
    const corpus = await readCorpus(await openFiles(group), readOptions(flags));
    const input = { corpus, documents: 0, pairs: 0 };
    inputs.push(input);
    const name = flags.merge ? parse(resolve(group[0])).name : corpus.name;
    const isSplit = (flags.merge || flags.mine !== undefined) && (await startsSplit(corpus.documents));
    const content = tallied(corpus.documents, input);
    parts.push({ name, languages: corpus.languages, isSplit, content, history: [] });
  }

  reserveContrapro(flags, parts.find(({ languages }) => languages)?.languages);
  const built = await buildCorpus(parts, flags);
  const findings = await examineCorpus(built, flags);
  const kept = { documents: 0, pairs: 0 };
  const documents = tallied(built.content, kept);
  if (flags.out) await writeWhole(flags.out, writeCorpusJsonl(documents));
  else for await (const document of documents) void document;

  for (const { corpus } of inputs) for (const note of corpus.notes) printNote(note);
  const result = {
    documents: sum(inputs.map((input) => input.documents)),
    pairs: sum(inputs.map((input) => input.pairs)),
    format: [...new Set(inputs.map(({ corpus }) => corpus.format))].join(' and '),
    languages: built.languages ?? null,
    systems: inputs.flatMap(({ corpus }) => corpus.systemNames),
    ...(built.history.length > 0 && { steps: built.history, dropped: built.dropped, kept }),
    ...findings,
  };
  printResult(flags, result, () =>
    [
      ...inputs.map((input) => describe(input.corpus, input.documents, input.pairs)),
      ...describeSteps(built, kept),
      ...describeFindings(findings),
    ].join('\n\n'),
  );
}
