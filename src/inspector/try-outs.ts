/** Scenes that show what a model does with context, where its example alone does not. */
import { REAL_MODEL } from '../library/ready-made/released';
import type { Scene } from './scene';

export interface TryOut {
  label: string;
  scene: Scene & { model: string; text: string };
}

/** The English is the same each time: only the French of the context tells tu from vous. */
function askForHelpAfter(target: string): TryOut['scene'] {
  const source = 'You are very kind.';
  return {
    model: 'everyday-en-fr',
    text: `${source}\nCan you help me?`,
    targetContext: [{ source, target }],
    chosen: { sentence: 1 },
  };
}

export const AFTER_TU = askForHelpAfter('Tu es très gentil.');
export const AFTER_VOUS = askForHelpAfter('Vous êtes très gentil.');

export const COFFEE: TryOut['scene'] = {
  model: REAL_MODEL.hubName,
  languages: { source: 'en', target: 'de' },
  text: 'Here is the coffee.\nIt is still hot.',
};

export const TRY_OUTS: TryOut[] = [
  { label: 'Coffee', scene: COFFEE },
  { label: 'Bridge', scene: { ...COFFEE, text: 'The bridge is closed.\nIt is too old.' } },
  { label: 'A miss', scene: { ...COFFEE, text: 'I bought a table.\nIt was expensive.' } },
  { label: 'After “tu”', scene: AFTER_TU },
  { label: 'After “vous”', scene: AFTER_VOUS },
];
