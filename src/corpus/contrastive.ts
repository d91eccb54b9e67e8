/** One test of whether a system uses context. Context is oldest first. */
export interface ContrastiveItem {
  sourceContext: string[];
  /** Empty where the set gives none; the model's own translation of the context then stands in. */
  targetContext: string[];
  source: string;
  /** Two or more translations, or none where the item is judged by `expected` alone. */
  candidates: string[];
  /** The index of the right candidate; null where the set only asks for preferences. */
  answer: number | null;
  /** Usually some of: phenomenon, class, domain, distance. */
  tags: Record<string, string>;
  /** The class of each candidate (er, sie, es), where known: the columns of a confusion table. */
  classes?: string[];
  /** A form that a right translation holds. */
  expected?: string;
  /** The reference translation of an item that has no candidates. */
  reference?: string;
}

/** Whose scoring rules a set follows: its official handling of ties, and how it judges translations. */
export const SET_FAMILIES = [
  'segue',
  'contrapro',
  'discevalmt',
  'voita',
  'contracat',
  'mt-geneval',
  'ctxpro',
  'scat',
] as const;
export type SetFamily = (typeof SET_FAMILIES)[number];

export interface ContrastiveSet {
  name: string;
  family: SetFamily;
  items: ContrastiveItem[];
}

export function countCandidates(items: readonly ContrastiveItem[]): number {
  return items.reduce((count, { candidates }) => count + candidates.length, 0);
}
