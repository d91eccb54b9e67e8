import { Option, type Command } from 'commander';
import { SIZE_NAMES } from '../../study/settings';
import { addDeviceOptions } from '../model-options';
import { integer, jsonOption } from '../options';
import type { StudyOptions } from '../study';

const seeds = (text: string, earlier: number[] = []): number[] => [...earlier, integer(0, 2 ** 32 - 1)(text)];

export function registerStudy(program: Command): void {
  addDeviceOptions(
    program
      .command('study')
      .description('train and evaluate the models of a recipe; run again, it resumes')
      .argument('<RECIPE>', 'a recipe file, or a built-in name such as quickstart')
      .requiredOption('--out <DIR>', 'the folder for checkpoints, models and results')
      .option('--seed <N>', "instead of the recipe's seeds; repeat for several", seeds)
      .option('--corpus <FILE...>', "instead of the recipe's corpus")
      .option('--langs <PAIR>', "the corpus's languages, such as en-de, where its files do not tell")
      .option('--contrastive <FILE...>', "instead of the recipe's contrastive sets")
      .addOption(new Option('--size <S>', 'the size of the models').choices(SIZE_NAMES))
      .option('--steps <N>', 'training steps of the longest run', integer(1))
      .option('--bundle <FILE>', 'also write the study as a bundle, which the Studies page imports')
      .addOption(jsonOption()),
  ).action(async (recipe: string, options: StudyOptions) =>
    (await import('../study')).runStudyCommand(recipe, options),
  );
}
