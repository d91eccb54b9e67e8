/** BConTrasT: dialogues by id, in which the agent writes English and the customer German. */
import { z } from 'zod';
import { checked, isObject } from '../json';
import { chooseDirection, directed, directionNote, type CorpusPart, type CorpusReading } from './part';

const dialoguesSchema = z.record(
  z.string(),
  z.array(
    z.object({ speaker: z.enum(['agent', 'customer']), source: z.string(), target: z.string().nullish() }),
  ),
);

export function isBcontrast(value: unknown): boolean {
  const [first] = isObject(value) ? Object.values(value) : [];
  return Array.isArray(first) && isObject(first[0]) && 'utteranceID' in first[0];
}

export function bcontrastPart(name: string, value: unknown, { options, notes }: CorpusReading): CorpusPart {
  const dialogues = Object.entries(checked(dialoguesSchema, value, name, 'BConTrasT'));
  const languages = chooseDirection({ source: 'en', target: 'de' }, options.languages);
  const hasTargets = dialogues.some(([, lines]) => lines.some(({ target }) => target));
  const direction = hasTargets || options.direction === 'only' ? options.direction : 'as-written';
  notes.add(directionNote(languages, direction));
  const sourceSpeaker = languages.source === 'en' ? 'agent' : 'customer';
  const segments = dialogues.flatMap(([id, lines]) =>
    lines
      .flatMap(({ speaker, source, target }) =>
        directed(source, target ?? '', speaker !== sourceSpeaker, direction),
      )
      .map((pair) => ({ document: id, ...pair })),
  );
  return { format: 'BConTrasT', files: [name], languages, segments: () => [segments] };
}
