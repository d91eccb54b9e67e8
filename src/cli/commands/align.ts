import { Option, type Command } from 'commander';
import type { AlignArguments } from '../align';
import { decimal, jsonOption } from '../options';

export function registerAlign(program: Command): void {
  program
    .command('align')
    .description('pair translated documents or subtitles, and link their sentences into a corpus')
    .argument('<SOURCE>', 'a folder, archive or file in the source language')
    .argument('<TARGET>', 'the same in the target language')
    .requiredOption('--langs <PAIR>', 'the languages, like en-fr')
    .requiredOption('--out <FILE>', 'the corpus to write, as JSONL')
    .option('--lines', 'each line is already one sentence')
    .option('--lexicon <CORPUS...>', 'a parallel corpus to learn a word list from')
    .addOption(
      new Option('--pair <BY>', 'how documents are paired')
        .choices(['auto', 'name', 'content'])
        .default('auto'),
    )
    .option('--comparable', 'the documents tell the same story, but not sentence by sentence')
    .option(
      '--threshold <X>',
      'the least score of a link (default: 0.85, or 0.15 with --comparable)',
      decimal(0, 1),
    )
    .addOption(jsonOption())
    .action(async (source: string, target: string, options: AlignArguments) =>
      (await import('../align')).runAlign({ source, target }, options),
    );
}
