import type { Assay } from '../../../src-shared/api/settings.ts';
import type { RecipeCatalogue } from '../../../src-shared/api/training.ts';
import type { Recipe } from '../../../src-shared/learn/recipes/recipe.ts';
import { useCall } from '../../station/queries.ts';

interface Recipes {
  catalogue: RecipeCatalogue | undefined;
  /** The manager's own that suit the assay. */
  own: Recipe[];
  /** Those for the other kind of assay, whose names are taken. */
  others: Recipe[];
  error: Error | null;
}

export function useRecipes({ quantity }: Assay): Recipes {
  const { data: catalogue, error } = useCall('recipes.catalogue', { forQuantity: quantity !== null });
  const { data: saved = [] } = useCall('recipes.list', {});
  const own = saved.filter(({ classifier }) => catalogue?.classifiers.some(({ type }) => type === classifier.type));
  return { catalogue, own, others: saved.filter((recipe) => !own.includes(recipe)), error };
}
