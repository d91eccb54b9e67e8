/** Human evaluations in the library. One is named by its task, so raters' copies find each other. */
import { InputError } from '../../base/errors';
import { fingerprintOf } from '../../base/hash';
import { jsonBlob, type Library } from '../library';
import type { RatingsRecord } from '../records';
import { isComplete, personOf, taskSchema, type Rater, type Ratings, type Task } from './task';

const LOCK_ATTEMPTS = 100;
const LOCK_WAIT_MS = 50;

export const taskId = (task: Task): string => fingerprintOf(taskSchema.parse(task));

export async function readRatings(library: Library, id: string): Promise<Ratings> {
  const { name, studyId } = await library.get('ratings', id);
  const task = await library.readJson<Task>('ratings', id, 'task');
  return { name, studyId, task, raters: await library.readJson<Rater[]>('ratings', id, 'raters') };
}

/** Every rater's latest answer to each item. */
function mergeRaters(lists: Rater[], keyOf: (rater: Rater) => string): Rater[] {
  const raters = new Map<string, Rater>();
  for (const rater of lists) {
    const known = raters.get(keyOf(rater));
    const inTime = [...(known?.answers ?? []), ...rater.answers].sort((a, b) => a.time - b.time);
    const answers = [...new Map(inTime.map((answer) => [answer.item, answer])).values()].sort(
      (a, b) => a.item - b.item,
    );
    raters.set(keyOf(rater), { id: (known ?? rater).id, name: rater.name, answers });
  }
  return [...raters.values()];
}

/** What is counted and shown: one rater for each name, in however many browsers they answered. */
export const peopleAmong = (raters: Rater[]): Rater[] => mergeRaters(raters, personOf);

async function merge(library: Library, id: string, { task, ...ratings }: Ratings): Promise<void> {
  const known = await library.find('ratings', id);
  const earlier = known ? await library.readJson<Rater[]>('ratings', id, 'raters') : [];
  // Each sitting is stored whole, so that two people who share a name lose nothing, and can be told apart later.
  const raters = mergeRaters([...earlier, ...ratings.raters], (rater) => rater.id);
  const record: RatingsRecord = {
    ...(known ?? { id, name: ratings.name, createdAt: Date.now(), studyId: ratings.studyId }),
    systemNames: task.systems,
    items: task.items.length,
    raters: peopleAmong(raters).map(({ answers, ...rater }) => ({
      ...rater,
      answered: answers.filter((answer) => isComplete(task, answer)).length,
    })),
  };
  await library.save('ratings', record, {
    raters: jsonBlob(raters),
    ...(!known && { task: jsonBlob(task) }),
  });
}

/** Adds these raters' answers to those stored for the task, and returns its id. Another tab may be doing the same. */
export async function storeRatings(library: Library, ratings: Ratings): Promise<string> {
  const id = taskId(ratings.task);
  for (let attempt = 0; attempt < LOCK_ATTEMPTS; attempt++) {
    if (await library.storage.tryLock(`ratings:${id}`, () => merge(library, id, ratings))) return id;
    await new Promise((resolve) => setTimeout(resolve, LOCK_WAIT_MS));
  }
  throw new InputError('Another tab is busy with this human evaluation. Close it, and try again.');
}
