/** DiaBLa: a JSON file for each English-French dialogue. Only the human translations are read. */
import { z } from 'zod';
import { stemOf } from '../file-names';
import { checked, isObject } from '../json';
import { chooseDirection, directed, directionNote, type CorpusPart, type CorpusReading } from './part';

const dialogueSchema = z.object({
  utterances: z.record(
    z.string().regex(/^\d+$/),
    z.object({
      language: z.enum(['english', 'french']),
      original_text: z.string(),
      reference_translation: z.string(),
    }),
  ),
});

export function isDiabla(value: unknown): boolean {
  return isObject(value) && isObject(value.utterances);
}

export function diablaPart(name: string, value: unknown, { options, notes }: CorpusReading): CorpusPart {
  const { utterances } = checked(dialogueSchema, value, name, 'DiaBLa');
  const languages = chooseDirection({ source: 'en', target: 'fr' }, options.languages);
  notes.add(directionNote(languages, options.direction));
  const segments = Object.entries(utterances)
    .sort(([a], [b]) => Number(a) - Number(b))
    .flatMap(([, line]) =>
      directed(
        line.original_text,
        line.reference_translation,
        !line.language.startsWith(languages.source),
        options.direction,
      ),
    )
    .map((pair) => ({ document: stemOf(name), ...pair }));
  return { format: 'DiaBLa', files: [name], languages, segments: () => [segments] };
}
