/** Every metric is per-segment statistics, summed, then scored. So a slice or a resample costs only a sum. */

/** A row of numbers for each segment. */
export class Statistics {
  /** [rows, width] */
  readonly values: Float64Array;

  constructor(
    readonly rows: number,
    readonly width: number,
  ) {
    this.values = new Float64Array(rows * width);
  }

  /** A view, which can be written to. */
  row(index: number): Float64Array {
    return this.values.subarray(index * this.width, (index + 1) * this.width);
  }

  /** Adds `weight` times a row to `sums`. */
  addRow(index: number, weight: number, sums: Float64Array): void {
    const { values, width } = this;
    for (let column = 0, at = index * width; column < width; column++) sums[column] += weight * values[at++];
  }

  sum(): Float64Array {
    const sums = new Float64Array(this.width);
    for (let index = 0; index < this.rows; index++) this.addRow(index, 1, sums);
    return sums;
  }

  /** One row for each group of rows: a document, say, or a single segment of a slice. */
  merge(groups: readonly (readonly number[])[]): Statistics {
    const merged = new Statistics(groups.length, this.width);
    groups.forEach((group, index) => {
      const sums = merged.row(index);
      for (const member of group) this.addRow(member, 1, sums);
    });
    return merged;
  }
}

/** The references of one segment. An empty string is a real reference, of length 0. */
export type References = readonly string[];

export interface Metric {
  /** As sacreBLEU prints it: BLEU, chrF2, chrF2++, TER. */
  name: string;
  higherIsBetter: boolean;
  /** The metric's own part of a signature. */
  settings: string;
  /** How many statistics a segment has. */
  width: number;
  /** Reads one segment's references. The result fills in a hypothesis's row, until `against` is called again. */
  against(references: References): (hypothesis: string, row: Float64Array) => void;
  /** From 0 to 100, though TER can pass 100. */
  score: (sums: Float64Array) => number;
}

/** Each system's statistics. The references are read once for all of them. */
export function measure(
  metric: Metric,
  systems: readonly (readonly string[])[],
  references: readonly References[],
): Statistics[] {
  const tables = systems.map((hypotheses) => {
    if (hypotheses.length !== references.length)
      throw new Error(`${hypotheses.length} translations for ${references.length} references`);
    return new Statistics(references.length, metric.width);
  });
  references.forEach((segment, index) => {
    const fill = metric.against(segment);
    systems.forEach((hypotheses, system) => fill(hypotheses[index], tables[system].row(index)));
  });
  return tables;
}

/** The release of sacreBLEU whose numbers these metrics reproduce. */
const SACREBLEU_VERSION = '2.6.0';

/** sacreBLEU's signature. `test` is its part for resampling, such as `bs:1000|seed:12345`. */
export function signatureOf(metric: Metric, references: readonly References[], test?: string): string {
  const count = references[0]?.length ?? 0;
  const nrefs = references.every((segment) => segment.length === count) ? count : 'var';
  return [`nrefs:${nrefs}`, test, metric.settings, `version:${SACREBLEU_VERSION}`].filter(Boolean).join('|');
}
