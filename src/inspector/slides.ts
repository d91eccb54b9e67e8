/** A talk: inspector scenes with titles, in order. */
import { z } from 'zod';
import { encodeForLink } from '../base/link';
import { ANAPHORA_BASELINE, ANAPHORA_CONTEXT } from '../library/ready-made/cards';
import { AFTER_TU, AFTER_VOUS } from './try-outs';
import { sceneSchema } from './scene';

export const slidesSchema = z.array(z.object({ title: z.string(), scene: sceneSchema }));
export type Slide = z.infer<typeof slidesSchema>[number];

export const slidesLink = (slides: Slide[]): string => `/present/scenes/${encodeForLink(slides)}`;

const model = ANAPHORA_CONTEXT;

export const EXAMPLE_SLIDES: Slide[] = [
  {
    title: 'German has three words for “it”',
    scene: { model, text: 'I bought a table. It was expensive.' },
  },
  {
    title: 'Change the noun, and the pronoun follows',
    scene: { model, text: 'I bought a lamp. It was expensive.' },
  },
  {
    title: 'The nearest noun is not always the one',
    scene: { model, text: 'Anna bought a table for the woman. It was heavy.' },
  },
  {
    title: 'Three sentences back',
    scene: { model, text: 'Tom found a dog. Maria smiled. Paul laughed. It was hungry.' },
  },
  {
    title: 'A sentence-level model can only guess',
    scene: { model, secondModel: ANAPHORA_BASELINE, text: 'I bought a chair. It was cheap.' },
  },
  { title: 'Real text: French has two words for “you”', scene: AFTER_TU },
  { title: 'The same English, after “vous”', scene: AFTER_VOUS },
];
