import type { Command } from 'commander';
import { jsonOption } from '../options';
import { addCorpusReadOptions, type ReadFlags } from '../read-options';

export interface CorpusFlags extends ReadFlags {
  out?: string;
  json?: boolean;
}

export function registerCorpus(program: Command): void {
  const command = program
    .command('corpus')
    .description('read a parallel corpus, say what it holds, and write it as JSONL')
    .argument('<FILE...>', 'files, folders, .gz or .zip, in any order')
    .option('--out <FILE.jsonl>', 'write {doc, source, target} a line')
    .addOption(jsonOption());
  addCorpusReadOptions(command).action(async (paths: string[], flags: CorpusFlags) => {
    const { runCorpus } = await import('../run-corpus');
    await runCorpus(paths, flags);
  });
}
