import { builtInRecipe } from '../src/study/recipes';

/** A built-in recipe with narrow models, a few sentences and greedy search: enough to go through every stage. */
export function smokeRecipe(name: string) {
  const recipe = builtInRecipe(name);
  const options = { ...recipe.data!.options, documents: 30, items: 6, devPairs: 4, testPairs: 12 };
  return {
    ...recipe,
    data: { ...recipe.data!, options },
    architecture: { width: 16, heads: 2, feedForward: 32, encoderLayers: 1 },
    training: { ...recipe.training, batchTokens: 64 },
    systems: recipe.systems.map((system) => ({ ...system, beam: 1 })),
  };
}
