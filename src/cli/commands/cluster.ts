import type { Command } from 'commander';
import type { ImportOptions } from '../cluster';
import { jsonOption } from '../options';
import type { RecipeOptions } from '../study-request';
import { addRecipeOptions, RECIPE_HELP, sizeOption } from './study';

export function registerCluster(program: Command): void {
  const cluster = program.command('cluster').description('train a study with Sockeye on many GPUs');

  const exporting = cluster
    .command('export')
    .description("write a study's prepared data, vocabulary and commands for Sockeye 3")
    .argument('<RECIPE>', RECIPE_HELP)
    .requiredOption('--out <DIR>', 'a new folder');
  addRecipeOptions(exporting)
    .addOption(sizeOption("the size of the models, with that size's training settings"))
    .action(async (recipe: string, options: RecipeOptions) =>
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
