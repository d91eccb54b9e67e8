import { Option, type Command } from 'commander';
import { SIZE_NAMES } from '../../study/settings';
import type { ExportOptions, ImportOptions } from '../cluster';
import { integer, jsonOption } from '../options';

export function registerCluster(program: Command): void {
  const cluster = program.command('cluster').description('train a study with Sockeye on many GPUs');

  cluster
    .command('export')
    .description("write a study's prepared data, vocabulary and commands for Sockeye 3")
    .argument('<RECIPE>', 'a recipe file, or a built-in name such as multi-segment')
    .requiredOption('--out <DIR>', 'a new folder')
    .option('--seed <N>', "instead of the recipe's first seed", integer(0, 2 ** 32 - 1))
    .option('--corpus <FILE...>', "instead of the recipe's corpus")
    .option('--langs <PAIR>', "the corpus's languages, such as en-de, where its files do not tell")
    .option('--contrastive <FILE...>', "instead of the recipe's contrastive sets")
    .addOption(
      new Option('--size <S>', "the size of the models, with that size's training settings").choices(
        SIZE_NAMES,
      ),
    )
    .option('--steps <N>', 'training steps of the longest run', integer(1))
    .addOption(jsonOption())
    .action(async (recipe: string, options: ExportOptions) =>
      (await import('../cluster')).runClusterExport(recipe, options),
    );

  cluster
    .command('import')
    .description("read Sockeye's models, outputs and scores back, and report on them")
    .argument('<DIR>', 'the exported folder, or its results folder')
    .requiredOption('--out <DIR>', 'the folder for model files and translations')
    .addOption(jsonOption())
    .action(async (path: string, options: ImportOptions) =>
      (await import('../cluster')).runClusterImport(path, options),
    );
}
