import type { RecipeInput } from './recipe.ts';

export const BUILT_IN_RECIPES: RecipeInput[] = [];
