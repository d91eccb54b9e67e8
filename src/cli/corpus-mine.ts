/** `segue corpus --mine`. */
import { existsSync } from 'node:fs';
import { InputError } from '../base/errors';
import type { Languages } from '../corpus/documents';
import { imbalanceWarning } from '../corpus/mining/fairness';
import { FORM_LISTS } from '../corpus/mining/form-lists';
import { balanceOf, miningDefaults, type MiningOptions } from '../corpus/mining/mine';
import { mined, type Corpus } from '../corpus/steps';
import { readLines } from '../formats/lines';
import { writeContrapro } from '../formats/write-contrapro';
import { writeContrastiveJsonl } from '../formats/write-jsonl';
import type { StepFlags } from './commands/corpus-steps';
import { openFile } from './input-files';
import { printWarning } from './output';
import { reserveInFolder } from './path-guard';
import { writeInto, writeWhole } from './write-file';

export interface Mined {
  items: number;
  /** How many sentences qualified. */
  matches: number;
  classes: Record<string, number>;
}

const NEED_MINE = ['items', 'sourceWords', 'cue', 'outSet', 'outContrapro'] as const;

export function checkMiningFlags(flags: StepFlags): void {
  if (flags.mine === undefined && NEED_MINE.some((flag) => flags[flag] !== undefined))
    throw new InputError('Say which forms to mine, with --mine FORMS.');
}

async function optionsOf(forms: string, flags: StepFlags, sourceLanguage?: string): Promise<MiningOptions> {
  const builtIn = FORM_LISTS.find(({ id }) => id === forms);
  if (!builtIn && !existsSync(forms))
    throw new InputError(
      `“${forms}” is neither a file of forms nor one of ${FORM_LISTS.map(({ id }) => id).join(', ')}.`,
    );
  const list = builtIn ?? { phenomenon: 'forms', table: (await readLines(await openFile(forms))).join('\n') };
  const usual = miningDefaults(list, sourceLanguage);
  return {
    ...usual,
    sourceWords: flags.sourceWords ?? usual.sourceWords,
    needsCue: flags.cue ?? usual.needsCue,
    limit: flags.items ?? usual.limit,
    seed: flags.seed,
  };
}

export function reserveContrapro({ outContrapro }: StepFlags, languages?: Languages): void {
  if (!outContrapro) return;
  if (!languages)
    throw new InputError("ContraPro's files are named by language. Give them, like --langs en-de.");
  reserveInFolder(outContrapro, Object.keys(writeContrapro([], languages)));
}

export async function mineCorpus(corpus: Corpus, forms: string, flags: StepFlags): Promise<Mined> {
  const { languages } = corpus;
  const { items, matches } = await mined(corpus, await optionsOf(forms, flags, languages?.source));
  const warning = imbalanceWarning(items);
  if (warning) printWarning(warning);
  if (flags.outSet) await writeWhole(flags.outSet, writeContrastiveJsonl({ family: 'segue', items }));
  if (flags.outContrapro && languages)
    await writeInto(flags.outContrapro, Object.entries(writeContrapro(items, languages)));
  return { items: items.length, matches, classes: Object.fromEntries(balanceOf(items, 'class')) };
}
