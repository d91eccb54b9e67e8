/** The part of each translation that is judged. It is cut out once, so that every figure sees the same text. */
import type { ContrastiveSet } from '../../corpus/contrastive';
import type { Outputs } from '../../library/outputs';
import {
  ctxproSentence,
  generativeRule,
  referenceOf,
  sentencesIn,
  type FormRule,
} from '../../metrics/generative';
import type { EvaluationData } from './data';

/** A translation is seldom this much longer than its reference, and one with its context seldom less. */
const LONGER = 1.5;

/** Whether most lines run on from a translation of the context, with no separator to cut at. */
export function holdsContext({ family, items }: ContrastiveSet, lines: readonly string[]): boolean {
  // CTXPRO's JSON comes without the context that systems were given.
  const tested = [...items.keys()].filter((at) => family === 'ctxpro' || items[at].sourceContext.length > 0);
  const longer = tested.filter(
    (at) =>
      lines[at].length > LONGER * (referenceOf(items[at]) ?? items[at].source).length &&
      sentencesIn(lines[at]).length > sentencesIn(items[at].source).length,
  );
  return longer.length > tested.length / 2;
}

function judgedLines(set: ContrastiveSet, lines: string[], forms: FormRule, fromFile: boolean): string[] {
  const lastOnly = generativeRule(set.family, forms) === 'ctxpro';
  const own =
    fromFile && holdsContext(set, lines)
      ? lines.map((line, at) => {
          const { source, sourceContext } = set.items[at];
          if (sourceContext.length === 0 && set.family !== 'ctxpro') return line;
          return sentencesIn(line)
            .slice(lastOnly ? -1 : -sentencesIn(source).length)
            .join(' ');
        })
      : lines;
  return lastOnly ? own.map(ctxproSentence) : own;
}

export function withJudgedText(data: EvaluationData, forms: FormRule): EvaluationData {
  const systems = data.systems.map((system) => {
    const sets: Record<string, Outputs> = { ...system.outputs.sets };
    for (const { record, set } of data.sets) {
      const { translations, contextEffect } = system.outputs.sets[record.id] ?? {};
      if (!translations) continue;
      const judged = (lines: string[]): string[] =>
        judgedLines(set, lines, forms, system.origin.kind === 'files');
      sets[record.id] = {
        ...sets[record.id],
        translations: judged(translations),
        contextEffect: contextEffect && {
          ...contextEffect,
          translations: judged(contextEffect.translations),
        },
      };
    }
    return { ...system, outputs: { ...system.outputs, sets } };
  });
  return { ...data, systems };
}
