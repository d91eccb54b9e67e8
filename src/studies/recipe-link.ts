import { decodeLink, encodeForLink } from '../base/link';
import { parseRecipe } from './plan';
import type { Recipe } from '../library/recipe';

/** A route that shows the recipe and offers to run it. */
export const recipeLink = (recipe: Recipe): string => `/recipe/${encodeForLink(recipe)}`;

export const readRecipeLink = (encoded: string): Recipe => parseRecipe(decodeLink(encoded), 'This link');
