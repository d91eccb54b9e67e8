/** Does whatever a study still lacks. Every stage stores its result, so running it again resumes it. */
import { sum } from '../base/collections';
import { InputError, messageOf } from '../base/errors';
import { fingerprintOf } from '../base/hash';
import { partOf } from '../models/pacing';
import type { SystemOutputs } from '../library/outputs';
import { plansOfRun, type ModelPlan } from './plan';
import type { Recipe } from '../library/recipe';
import type { Condition } from '../library/settings';
import { modelLock, type EvaluationRecord, type StudyRecord } from '../library/records';
import { readSet, readTestDocuments } from '../library/stored/data';
import { saveSystem } from '../library/stored/outputs';
import { distil } from './distil';
import { measureSpeed, modelOrigin, runOnDocuments, runOnItems } from '../evaluation/run-system';
import { Paused, type RunControl } from './run-control';
import type { Session } from '../systems/session';
import { resolveCondition } from '../systems/test-context';
import { trainModel } from './train-model';
import { TrainingData } from './training-data';

type Run = StudyRecord['runs'][number];

async function ensureModel(
  session: Session,
  plan: ModelPlan,
  data: TrainingData,
  control: RunControl,
): Promise<void> {
  const { library } = session;
  const { seed, teacher } = plan;
  const finished = async (): Promise<boolean> => !!(await library.find('models', plan.id))?.state.stopped;
  if (plan.origin === 'pretrained') await library.get('models', plan.id);
  if (await finished()) return;
  const held = await library.storage.tryLock(modelLock(plan.id), async () => {
    if (await finished()) return;
    const distilled =
      teacher &&
      (await distil(session, data.corpus, teacher, () => control.begin({ stage: 'distil', seed })));
    const prepared = await data.prepare(plan, distilled, control.begin({ stage: 'prepare', seed }));
    await trainModel(session, plan, data.corpus, prepared, control);
  });
  if (!held)
    throw new InputError(
      `Another study is training the model “${plan.name}”. Resume this one when it is done.`,
    );
}

/** A recipe that is reported beside a paper's figures translates by that paper's rule. */
const ruleOf = ({ report }: Recipe): Pick<Condition, 'asDocument'> => (report ? {} : { asDocument: true });

async function evaluateRun(
  session: Session,
  study: StudyRecord,
  run: Run,
  control: RunControl,
): Promise<void> {
  const { library } = session;
  const { recipe, corpusId, setIds } = study;
  const name = study.runs.length > 1 ? `${study.name}, seed ${run.seed}` : study.name;
  const empty: EvaluationRecord = {
    id: run.evaluationId,
    name,
    createdAt: Date.now(),
    corpusId,
    setIds,
    systems: [],
    studyId: study.id,
  };
  const { languages } = await library.get('corpora', corpusId);
  const documents = await readTestDocuments(library, corpusId);
  const sets = await Promise.all(setIds.map((id) => readSet(library, id)));
  const sizes = [sum(documents.map(({ pairs }) => pairs.length)), ...sets.map(({ items }) => items.length)];
  const share = (parts: number): number => sum(sizes.slice(0, parts)) / sum(sizes);
  const evaluation = async (): Promise<EvaluationRecord> =>
    (await library.find('evaluations', empty.id)) ?? empty;

  for (const system of recipe.systems) {
    const id = fingerprintOf(system.name);
    if ((await evaluation()).systems.some((done) => done.id === id)) continue;
    const pace = control.begin({ stage: 'evaluate', seed: run.seed, system: system.name });
    const modelId = run.modelIds[recipe.models.findIndex((model) => model.name === system.model)];
    await session.holding({ modelId, languages }, async (translator) => {
      const condition = resolveCondition(translator.scheme, { ...system, ...ruleOf(recipe) });
      const corpus = await runOnDocuments(translator, documents, condition, partOf(pace, 0, share(1)));
      const outputs: SystemOutputs = { corpus, sets: {} };
      for (const [i, { items }] of sets.entries())
        outputs.sets[setIds[i]] = await runOnItems(
          translator,
          items,
          condition,
          partOf(pace, share(i + 1), share(i + 2)),
        );
      const sentencesPerSecond = recipe.measureSpeed
        ? await measureSpeed(translator, documents, condition)
        : undefined;
      const { info: device } = await session.device();
      const origin = { ...modelOrigin(modelId, translator, condition, device), sentencesPerSecond };
      await saveSystem(library, await evaluation(), { id, name: system.name, origin }, outputs);
    });
  }
}

/** Resolves with the study finished or paused. On any other end, it records the cause and throws it. */
export async function runStudy(session: Session, control: RunControl): Promise<StudyRecord> {
  const { library } = session;
  const study = await library.get('studies', control.studyId);
  const started = performance.now();
  async function record(status: StudyRecord['status'], error?: string): Promise<StudyRecord> {
    const seconds = study.seconds + (performance.now() - started) / 1_000;
    await library.update('studies', study.id, (stored) => ({ ...stored, status, error, seconds }));
    return library.get('studies', study.id);
  }

  try {
    // A finished study has work again if a part of it was deleted, and only an unfinished one protects its parts.
    if (study.status !== 'unfinished') await record('unfinished');
    const data = new TrainingData(library, await library.get('corpora', study.corpusId));
    for (const run of study.runs) {
      for (const plan of plansOfRun(study.recipe, run)) {
        control.throwIfPaused();
        await ensureModel(session, plan, data, control);
      }
      await evaluateRun(session, study, run, control);
    }
  } catch (error) {
    if (error instanceof Paused) return record('unfinished');
    // If the disk is the trouble, its first error says more than its second.
    await record('failed', messageOf(error)).catch(() => undefined);
    throw error;
  }
  return record('finished');
}
