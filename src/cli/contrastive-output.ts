/** What `segue contrastive` prints, from a report on one set whose last system is the one asked about. */
import { InputError } from '../base/errors';
import type { Tally } from '../metrics/contrastive';
import { describeComparison } from '../base/report-format';
import { confusionTable, groupTable, preferenceTable, setTable, tagsOf } from '../evaluation/report/tables';
import type { Report, SetResult } from '../evaluation/report/types';
import { exportTable, legendOf, toText, type TableFormat } from '../formats/table-export';

/** A tag with more values than this is left out of the text; JSON and exported tables have them all. */
const MAX_VALUES_SHOWN = 40;

function resultOf({ systems, sets: [set] }: Report): SetResult {
  const result = systems[systems.length - 1].sets[set.id];
  if (result.contrastive ?? result.generative ?? result.preferences) return result;
  throw new InputError(
    `${set.name} has no right answers, so translations cannot be judged. Give scores, to see which candidates they prefer.`,
  );
}

function tallyJson({
  hits,
  count,
  value,
  low,
  high,
  chance,
}: Omit<Tally, 'chance'> & Partial<Tally>): object {
  return { correct: hits, total: count, accuracy: value, low, high, chance };
}

export function contrastiveJson(report: Report): object {
  const { contrastive, generative, preferences, quality } = resultOf(report);
  const accuracy = contrastive ?? generative;
  const groups = (accuracy?.groups ?? []).map(
    ({ tag, values }) =>
      [
        tag,
        Object.fromEntries(
          values.map((tally) => [tally.label, { ...tallyJson(tally), ...tally.comparison }]),
        ),
      ] as const,
  );
  const scores = Object.entries(quality).map(
    ([name, { value, ...rest }]) => [name, { score: value, ...rest }] as const,
  );
  return {
    set: report.sets[0].name,
    ...(accuracy ? tallyJson(accuracy) : { correct: 0, total: 0 }),
    ties: contrastive?.ties ?? 0,
    signature: accuracy?.signature,
    ...accuracy?.comparison,
    groups: Object.fromEntries(groups),
    blocks: accuracy?.blocks && tallyJson(accuracy.blocks),
    confusion: contrastive?.confusion,
    preferences: preferences && Object.fromEntries(preferences.map(({ label, hits }) => [label, hits])),
    ...Object.fromEntries(scores),
  };
}

export function contrastiveText(report: Report, format?: TableFormat): string {
  const {
    systems,
    sets: [set],
  } = report;
  const { contrastive, generative } = resultOf(report);
  const accuracy = contrastive ?? generative;
  const kind = contrastive ? 'contrastive' : 'generative';
  const short = (tag: string): boolean =>
    (accuracy?.groups.find((group) => group.tag === tag)?.values.length ?? 0) <= MAX_VALUES_SHOWN;
  const tags = tagsOf(systems, set, kind).filter((tag) => format || short(tag));
  const groups = accuracy ? groupTable(systems, set, kind, tags) : preferenceTable(systems, set);
  if (format) return exportTable(groups, format).trimEnd();

  const confusion = contrastive?.confusion;
  const tables = [
    ...(accuracy ? [setTable(systems, set)] : []),
    ...(tags.length > 0 || !accuracy ? [groups] : []),
    ...(confusion && confusion.classes.length <= 8
      ? [confusionTable(systems[systems.length - 1].name, set, confusion)]
      : []),
  ];
  const footer = [
    legendOf(groups),
    accuracy?.comparison && `Against the baseline: ${describeComparison(accuracy.comparison)}.`,
    accuracy?.signature,
  ];
  return [report.reading, ...tables.map(toText), footer.filter(Boolean).join('\n')].join('\n\n');
}
