/** What `segue corpus` finds in the corpus that it has built: statistics, overlap and a contrastive set. */
import { formatCount, plural } from '../base/wording';
import { overlapWarning } from '../corpus/overlap';
import { surveyCorpus, type CorpusSurvey } from '../corpus/survey';
import { readContrastiveSets } from '../formats/read-contrastive';
import { CORPUS_TABLE_LEGEND, corpusTable } from '../library/corpus-tools/corpus-table';
import { toText } from '../formats/table-export';
import type { StepFlags } from './commands/corpus-steps';
import { mineCorpus, type Mined } from './corpus-mine';
import type { BuiltCorpus } from './corpus-steps';
import { openFiles } from './input-files';
import { printWarning } from './output';

export type Findings = Partial<CorpusSurvey> & { mined?: Mined };

async function survey({ content }: BuiltCorpus, setPaths: string[]): Promise<CorpusSurvey> {
  const sets = await Promise.all(setPaths.map(async (path) => readContrastiveSets(await openFiles([path]))));
  const result = await surveyCorpus(content, sets.flat());
  for (const { name, overlap } of result.overlaps) {
    const warning = overlapWarning(name, overlap);
    if (warning) printWarning(warning);
  }
  return result;
}

export async function examineCorpus(corpus: BuiltCorpus, flags: StepFlags): Promise<Findings> {
  const wantsSurvey = flags.statistics || flags.split || flags.merge || flags.overlap;
  return {
    ...(wantsSurvey && (await survey(corpus, flags.overlap ?? []))),
    ...(flags.mine !== undefined && { mined: await mineCorpus(corpus, flags.mine, flags) }),
  };
}

/** Paragraphs for people. */
export function describeFindings({ statistics, overlaps = [], mined }: Findings): string[] {
  const seen = overlaps.map(
    ({ name, overlap }) =>
      `Also in training: ${formatCount(overlap.sentences)} of the ${plural(overlap.total, 'sentence')} of ${name}.`,
  );
  const classes = Object.entries(mined?.classes ?? {}).map(([name, items]) => `${items} ${name}`);
  return [
    statistics ? `${toText(corpusTable(statistics))}\n${CORPUS_TABLE_LEGEND}` : '',
    seen.join('\n'),
    mined
      ? `Mined ${plural(mined.items, 'item')} of ${formatCount(mined.matches)} found: ${classes.join(', ')}.\n` +
        'The wrong candidates are proposals. Import the set on the Data page to correct them.'
      : '',
  ].filter((paragraph) => paragraph !== '');
}
