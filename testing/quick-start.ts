import { expect } from 'vitest';
import { segueJson } from './cli';

interface Accuracy {
  correct: number;
  total: number;
  generatedCorrect: number;
}

export interface StudyResult {
  seconds: number;
  testSets: Record<string, string>;
  testCorpus: { source: string; reference: string };
  systems: {
    name: string;
    model: string;
    output: string;
    bleu: number;
    chrf: number;
    changed: number | null;
    cxmi: number | null;
    contrastive: Record<string, Accuracy>;
  }[];
}

export function runQuickStart(out: string, seed: number): StudyResult {
  return segueJson(['study', 'quickstart', '--seed', String(seed), '--out', out], { timeout: 900_000 });
}

/** What the quick start must show, on any seed. */
export function expectContextToHelp({ systems }: StudyResult): void {
  expect(systems.map(({ name }) => name)).toEqual(['baseline', 'ctx', 'ctx-no-context']);
  const [baseline, ctx, blind] = systems.map(({ contrastive }) => contrastive.anaphora);
  expect(ctx.total).toBeGreaterThanOrEqual(600);
  expect(ctx.correct / ctx.total).toBeGreaterThanOrEqual(0.95);
  expect(ctx.generatedCorrect / ctx.total).toBeGreaterThanOrEqual(0.9);
  expect([3 * baseline.correct, 3 * blind.correct]).toEqual([ctx.total, ctx.total]);
}
