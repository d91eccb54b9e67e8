/** A study's results over its seeds, laid out as a paper does, as plain data. */
import type { Recipe } from '../../library/recipe';
import type { EvaluationData } from '../../evaluation/report/data';
import type { Note, Report } from '../../evaluation/report/types';
import type { Architecture } from '../../library/settings';
import type { Table } from '../../formats/table-export';

/** What the layouts work from. */
export interface StudyData {
  recipe: Recipe;
  /** One for each seed that is finished, and at least one. */
  reports: Report[];
  /** What each of those was made from. */
  evaluations: EvaluationData[];
  /** The systems whose models, in some seed, have not learnt to translate. */
  unlearnt: Set<string>;
  /** By the model's name in the recipe; absent for one that was deleted. */
  models: Map<string, { architecture: Architecture; parameters: number }>;
  /** By the system's name, for each seed, where the study measures speed. */
  speeds: Map<string, number[]>;
}

/** One figure, measured once for each seed. */
export interface Spread {
  mean: number;
  /** The sample standard deviation; absent for a single seed. */
  deviation?: number;
  values: number[];
}

export interface Point extends Spread {
  x: number;
}

export interface LineFigure {
  kind: 'lines';
  title: string;
  xAxis: string;
  yAxis: string;
  series: { name: string; colour: number; points: Point[] }[];
}

/** Percentages, with a bar for each system. */
export interface BarFigure {
  kind: 'bars';
  title: string;
  chance?: number;
  bars: (Spread & { name: string; colour: number })[];
}

/** A `colour` is a system's place in the study. */
export type Figure = LineFigure | BarFigure;

export interface Exhibits {
  figures: Figure[];
  tables: Table[];
}

export interface Published extends Exhibits {
  citation: string;
  /** What the paper trained on, and anything else needed to read its figures. */
  setting: string;
}

export interface Section {
  title: string;
  description?: string;
  own: Exhibits;
  published?: Published;
}

/** One of a paper's claims, and what this run says to it. */
export interface Finding {
  claim: string;
  verdict: 'appears' | 'some-seeds' | 'absent' | 'inconclusive';
  evidence: string;
}

export interface Layout {
  findings: Finding[];
  sections: Section[];
}

export interface Example {
  context: string[];
  source: string;
  reference?: string;
  outputs: { system: string; text: string }[];
}

export interface StudyResults extends Layout {
  name: string;
  recipe: Recipe;
  synthetic: boolean;
  /** Those that are finished. */
  seeds: number[];
  /** How the study was run, for people. */
  facts: { label: string; text: string }[];
  notes: Note[];
  examples: Example[];
}
