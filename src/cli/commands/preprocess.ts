import { Option, type Command } from 'commander';
import { integer, jsonOption } from '../options';
import { corpusLangsOption } from '../read-options';
import type { PreprocessOptions } from '../preprocess';

export function registerPreprocess(program: Command): void {
  program
    .command('preprocess')
    .description("write a corpus as the papers' toolkits take it: Moses or jieba, truecasing and BPE")
    .argument('<FILE...>', 'the corpus, in any format that `segue corpus` reads')
    .requiredOption('--out <DIR>', 'the folder for the text, the codes and the truecasing models')
    .addOption(corpusLangsOption())
    .option('--merges <N>', 'how many BPE merges to learn', integer(0), 32_000)
    .addOption(
      new Option('--codes <F>', "apply subword-nmt's or fastBPE's codes instead").conflicts('merges'),
    )
    .option('--source-prefixes <F>', "a Moses file of non-breaking prefixes, in place of Segue's list")
    .option('--target-prefixes <F>', 'the same for the target language')
    .addOption(jsonOption())
    .action(async (files: string[], options: PreprocessOptions) =>
      (await import('../preprocess')).runPreprocess(files, options),
    );

  program
    .command('postprocess')
    .description('undo BPE, truecasing and tokenising, so that translations can be scored')
    .argument('<FILE>', 'a sentence a line, or - for standard input')
    .requiredOption('--lang <CODE>', 'its language, such as de')
    .action(async (file: string, { lang }: { lang: string }) =>
      (await import('../preprocess')).runPostprocess(file, lang),
    );
}
