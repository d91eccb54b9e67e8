/** A stored model on a stored set, without context and with: the shortest way to both charts. */
import { InputError } from '../base/errors';
import { fingerprintOf } from '../base/hash';
import { formatCount } from '../base/wording';
import { DEFAULT_SAMPLE_SEED, sampledItems, sampleIndices } from '../corpus/sample';
import { readsContext } from '../corpus/scheme';
import type { Library } from '../library/library';
import type { EvaluationRecord, SetRecord } from '../library/records';
import { conditionSchema } from '../library/settings';
import { readSet, saveSet } from '../library/stored/data';
import { saveSystem } from '../library/stored/outputs';
import { directionForData } from '../models/directions';
import { partOf, type Pacer } from '../models/pacing';
import type { ModelChoice, Session } from '../systems/session';
import { resolveCondition } from '../systems/test-context';
import { modelOrigin, runOnItems } from './run-system';

/** `languages` is needed only where the set does not state them. */
export interface ModelEvaluationRequest extends ModelChoice {
  setId: string;
  /** How many items to draw; by default, all. */
  sample?: number;
  /** By default, as many sentences as in training. */
  contextSize?: number;
  beam?: number;
}

/** About how much of the work the system without context is. */
const SHARE_ALONE = 0.2;

/** The sample is a set of its own, so that its items can be browsed and other systems tried on it. */
async function sampleOf(library: Library, whole: SetRecord, count = whole.items): Promise<SetRecord> {
  if (!Number.isInteger(count) || count < 1)
    throw new InputError('A sample needs a whole number of items, 1 or more.');
  if (count >= whole.items) return whole;
  const id = fingerprintOf(['sample', whole.id, count, DEFAULT_SAMPLE_SEED]);
  const known = await library.find('sets', id);
  if (known) return known;
  const { family, items } = await readSet(library, whole.id);
  const name = `${whole.name} (sample of ${formatCount(count)})`;
  const step = `Sampled ${formatCount(count)} of ${formatCount(whole.items)} items with seed ${DEFAULT_SAMPLE_SEED}, keeping the classes' shares.`;
  const card = {
    id,
    languages: whole.languages,
    synthetic: whole.synthetic,
    history: [...whole.history, step],
  };
  return saveSet(library, card, {
    name,
    family,
    items: sampledItems(items, sampleIndices(items, count, DEFAULT_SAMPLE_SEED)),
  });
}

/** Returns the evaluation's id. Each system is saved as it ends, so asking again does only what is missing. */
export async function evaluateModel(
  session: Session,
  request: ModelEvaluationRequest,
  pace?: Pacer,
): Promise<string> {
  const { library } = session;
  const { modelId, contextSize: size, beam } = request;
  const model = await library.get('models', modelId);
  const whole = await library.get('sets', request.setId);
  const direction = directionForData(model, whole, request.languages);
  const set = await sampleOf(library, whole, request.sample);
  const { items } = await readSet(library, set.id);
  const contexts =
    readsContext(model.scheme) && size !== 0 ? (['none', 'true'] as const) : (['none'] as const);
  const conditions = contexts.map((context) =>
    resolveCondition(model.scheme, {
      ...conditionSchema.parse({ context, size: size || undefined, beam }),
      asDocument: true,
    }),
  );
  const id = fingerprintOf([modelId, model.state.step, direction, set.id, conditions]);
  const empty: EvaluationRecord = {
    id,
    name: `${model.name} on ${set.name}`,
    createdAt: Date.now(),
    setIds: [set.id],
    systems: [],
  };
  const shares = conditions.length > 1 ? [0, SHARE_ALONE, 1] : [0, 1];

  await session.holding({ modelId, languages: direction }, async (system) => {
    for (const [i, condition] of conditions.entries()) {
      const evaluation = (await library.find('evaluations', id)) ?? empty;
      const systemId = fingerprintOf(condition);
      if (evaluation.systems.some((done) => done.id === systemId)) continue;
      const outputs = await runOnItems(system, items, condition, partOf(pace, shares[i], shares[i + 1]));
      const name = `${model.name} ${condition.context === 'none' ? 'without' : 'with'} context`;
      const origin = modelOrigin(modelId, system, condition, (await session.device()).info);
      await saveSystem(library, evaluation, { id: systemId, name, origin }, { sets: { [set.id]: outputs } });
    }
  });
  return id;
}
