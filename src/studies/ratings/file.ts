/** The file that raters exchange: a task, and any answers to it, as JSON. */
import { z } from 'zod';
import { fileError } from '../../base/errors';
import { describeFault } from '../../base/wording';
import { taskId } from '../../library/ratings/stored';
import { raterSchema, taskSchema, type Ratings } from '../../library/ratings/task';

const KIND = 'segue-ratings';
const FORMAT = 1;

const headSchema = z.object({ kind: z.literal(KIND), format: z.number() });

const fileSchema = z.object({
  /** The task's fingerprint. */
  id: z.string(),
  name: z.string(),
  studyId: z.string().optional(),
  task: taskSchema,
  raters: z.array(raterSchema),
});

export function writeRatingsFile(ratings: Ratings): string {
  return `${JSON.stringify({ kind: KIND, format: FORMAT, id: taskId(ratings.task), ...ratings })}\n`;
}

export function parseRatingsFile(text: string, fileName: string): Ratings {
  const refuse = (cause: string): Error => fileError(fileName, undefined, cause);
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw refuse('this is not a whole ratings file. It may have been cut short.');
  }
  const head = headSchema.safeParse(json).data;
  if (!head) throw refuse('this is not a ratings file of Segue.');
  if (head.format > FORMAT)
    throw refuse(`these ratings have format ${head.format}, from a newer Segue. Update Segue to open them.`);
  const { data, error } = fileSchema.safeParse(json);
  if (!data) throw refuse(describeFault(error, 'its content'));

  const { id, ...ratings } = data;
  const { items, systems } = ratings.task;
  if (id !== taskId(ratings.task))
    throw refuse('its sentences were changed after it was exported, so its answers may not fit them.');
  for (const { name, answers } of ratings.raters)
    if (answers.some(({ item, judgements }) => item >= items.length || judgements.length !== systems.length))
      throw refuse(`an answer of “${name}” does not fit the task.`);
  return ratings;
}
