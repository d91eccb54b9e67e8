import { Option, type Command } from 'commander';
import type { AlignFlags } from '../align';
import { decimal, jsonOption, langsOption } from '../options';

export function registerAlign(program: Command): void {
  program
    .command('align')
    .description('pair translated documents or subtitles, and link their sentences into a corpus')
    .argument('<SOURCE>', 'a folder, archive or file in the source language')
    .argument('<TARGET>', 'the same in the target language')
    .addOption(langsOption().makeOptionMandatory())
    .requiredOption('--out <FILE.jsonl>', 'write {doc, source, target} a line')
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
    .action(async (source: string, target: string, options: AlignFlags) =>
      (await import('../align')).runAlign({ source, target }, options),
    );
}
