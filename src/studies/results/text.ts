import { toText } from '../../formats/table-export';
import { FINDINGS_RULE, VERDICTS } from './findings';
import type { StudyResults } from './types';

/** The run's own tables and findings, for a terminal. */
export function resultsText({ name, seeds, sections, findings, notes }: StudyResults): string {
  const spread =
    seeds.length > 1 ? `mean ± standard deviation over seeds ${seeds.join(', ')}` : `seed ${seeds[0]}`;
  const tables = sections.flatMap(({ own }) => own.tables.map((table) => `${table.title}\n${toText(table)}`));
  const verdicts = findings.map(
    ({ claim, verdict, evidence }) => `${VERDICTS[verdict]}: ${claim}\n  ${evidence}`,
  );
  return [
    `${name}, ${spread}`,
    ...tables,
    ...(findings.length > 0 ? [[FINDINGS_RULE, ...verdicts].join('\n')] : []),
    ...notes.filter(({ caution }) => caution).map(({ text }) => text),
  ].join('\n\n');
}
