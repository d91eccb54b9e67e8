/** Two later ways of training for context. The papers that Segue follows have no table for them. */
import { compare } from '../findings';
import { accuracy, changed, cxmi, generatedAccuracy, quality, setsOf, systemsTable } from '../measures';
import type { Finding, Layout, StudyData } from '../types';
import { withAccuracyFigures } from './general';

const METHODS = [
  ['discounting', 'Context discounting'],
  ['coword', 'CoWord dropout'],
];

function findings(data: StudyData): Finding[] {
  return [
    ...METHODS.flatMap(([system, method]) => [
      ...setsOf(data).map((set) =>
        compare(data, `${method} raises targeted accuracy.`, accuracy(set), [system, 'above', 'ctx']),
      ),
      compare(data, `${method} makes the model lean more on context.`, cxmi(), [system, 'above', 'ctx']),
    ]),
    compare(data, 'The true context helps, and not just any text.', cxmi(), ['ctx', 'above', 'ctx-random']),
  ].flat();
}

export function contextTrainingLayout(data: StudyData): Layout {
  const sets = setsOf(data);
  const right = sets.flatMap((set) => [accuracy(set), generatedAccuracy(set)]);
  const sensitivity = [undefined, ...sets].flatMap((set) => [cxmi(set), changed(set)]);
  return {
    findings: findings(data),
    sections: [
      {
        title: 'Accuracy and quality',
        description:
          'Context discounting is from Lupo, Dinarelli and Besacier (2022), and CoWord dropout and CXMI are from ' +
          'Fernandes, Yin, Neubig and Martins (2021). No figures of theirs are quoted.',
        own: withAccuracyFigures(data, [
          systemsTable(data, 'Accuracy and BLEU', [...right, quality('bleu')]),
        ]),
      },
      {
        title: 'How much each model uses its context',
        description:
          'CXMI is what context adds to the log-probability of the reference, in nats a token. ' +
          'The -random systems are given context from elsewhere in the test data.',
        own: { figures: [], tables: [systemsTable(data, 'Context sensitivity', sensitivity)] },
      },
    ],
  };
}
