import type { Command } from 'commander';
import type { CorpusFlags } from '../corpus';
import { jsonOption } from '../options';
import { addCorpusReadOptions } from '../read-options';
import { addCorpusSteps } from './corpus-steps';

export function registerCorpus(program: Command): void {
  const command = program
    .command('corpus')
    .description('read a parallel corpus, write it as JSONL, and clean, split, merge or mine it')
    .argument('<FILE...>', 'files, folders, .gz or .zip, in any order')
    .option('--out <FILE.jsonl>', 'write {doc, source, target} a line')
    .addOption(jsonOption());
  addCorpusSteps(addCorpusReadOptions(command)).action(async (paths: string[], flags: CorpusFlags) =>
    (await import('../corpus')).runCorpus(paths, flags),
  );
}
