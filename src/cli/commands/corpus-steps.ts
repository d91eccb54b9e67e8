/** The flags of `segue corpus` that build on what was read. All are off by default. */
import { Option, type Command } from 'commander';
import { FORM_LISTS } from '../../corpus/mining/form-lists';
import { DEFAULT_SEED } from '../../corpus/split';
import { decimal, integer, repeated, seed } from '../options';

export interface StepFlags {
  clean?: boolean;
  maxRatio?: number;
  minAlphanumeric?: number;
  maxWords?: number;
  chapters?: boolean;
  minBlock?: number;
  maxBlock?: number;
  split?: boolean;
  dev?: number;
  test?: number;
  minHeldOut?: number;
  seed: number;
  merge?: boolean;
  statistics?: boolean;
  overlap?: string[];
  mine?: string;
  items?: number;
  sourceWords?: string;
  cue?: boolean;
  outSet?: string;
  outContrapro?: string;
}

const ofSplit = (flags: string, description: string, least: number): Option =>
  new Option(flags, description).argParser(integer(least)).implies({ split: true });

export function addCorpusSteps(command: Command): Command {
  return command
    .optionsGroup('Cleaning (every dropped pair ends its context block):')
    .option('--clean', 'drop pairs with an empty side or only punctuation, and apply the next three limits')
    .option('--max-ratio <X>', 'drop pairs with one side over X times as long (--clean: 3)', decimal(1))
    .option('--min-alphanumeric <X>', 'the least share of letters and digits (--clean: 0.5)', decimal(0, 1))
    .option('--max-words <N>', 'drop pairs with a longer sentence (--clean: 100)', integer(1))
    .option('--chapters', 'start a block at each chapter heading')
    .option('--min-block <N>', 'drop blocks of fewer pairs', integer(1))
    .option('--max-block <N>', 'cut blocks of more pairs', integer(1))

    .optionsGroup('Splitting and merging:')
    .option('--split', 'sample whole blocks for dev and test')
    .addOption(ofSplit('--dev <N>', 'the least pairs in dev (default: 5%, up to 1,000)', 0))
    .addOption(ofSplit('--test <N>', 'the least pairs in test (default: 5%, up to 2,000)', 0))
    .addOption(ofSplit('--min-held-out <N>', 'blocks of fewer pairs always train', 1))
    .option('--seed <N>', 'for splitting and mining', seed, DEFAULT_SEED)
    .option('--merge', 'each FILE is a corpus of its own domain: clean and split each, then join them')
    .option('--statistics', 'show sizes by domain and split, and warn of test sentences that are in training')
    .option('--overlap <SET>', 'check this contrastive set against training too; repeatable', repeated)

    .optionsGroup('Mining a contrastive set (from the test split, if there is one):')
    .option('--mine <FORMS>', `a file of forms, or one of ${FORM_LISTS.map(({ id }) => id).join(', ')}`)
    .option('--items <N>', 'the most items (default: 300)', integer(1))
    .option('--source-words <WORDS>', 'the source must hold one of these, such as "it they"')
    .option('--cue', 'keep only sentences whose context shows their class (default, but for anaphora)')
    .option('--no-cue', 'keep the others too')
    .option('--out-set <FILE.jsonl>', 'write the set as JSONL')
    .option('--out-contrapro <DIR>', "write the set as ContraPro's files");
}
