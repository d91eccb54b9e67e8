/** `segue corpus --mine`. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../base/errors';
import { imbalanceWarning } from '../corpus/mining/fairness';
import { FORM_LISTS } from '../corpus/mining/form-lists';
import { balanceOf, Miner, miningDefaults, type MiningOptions } from '../corpus/mining/mine';
import { readLines } from '../formats/lines';
import { writeContrapro } from '../formats/write-contrapro';
import { writeContrastiveJsonl } from '../formats/write-jsonl';
import type { StepFlags } from './commands/corpus-steps';
import type { BuiltCorpus } from './corpus-steps';
import { openFile } from './input-files';
import { printWarning } from './output';
import { writeWhole } from './write-file';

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

export async function mineCorpus(corpus: BuiltCorpus, forms: string, flags: StepFlags): Promise<Mined> {
  const { languages, isSplit, content } = corpus;
  if (flags.outContrapro && !languages)
    throw new InputError("ContraPro's files are named by language. Give them, like --langs en-de.");
  const miner = new Miner(await optionsOf(forms, flags, languages?.source));
  for await (const document of content) if (!isSplit || document.split === 'test') miner.add(document);
  const items = miner.finish(`${isSplit ? 'the test split of ' : ''}“${corpus.name}”`);

  const warning = imbalanceWarning(items);
  if (warning) printWarning(warning);
  if (flags.outSet) await writeWhole(flags.outSet, writeContrastiveJsonl({ family: 'segue', items }));
  if (flags.outContrapro && languages)
    for (const [name, text] of Object.entries(writeContrapro(items, languages)))
      await writeWhole(join(flags.outContrapro, name), text);
  return {
    items: items.length,
    matches: miner.matches,
    classes: Object.fromEntries(balanceOf(items, 'class')),
  };
}
