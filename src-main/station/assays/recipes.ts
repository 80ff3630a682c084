import { deleteRecipe, listRecipes, saveRecipe } from '../../store/recipes.ts';
import type { Handlers } from '../calls/handler.ts';
import { presentView } from './cohorts.ts';

export const recipeHandlers = {
  'recipes.catalogue': ({ training }) => training.use((calls) => calls.recipeCatalogue()),

  'recipes.list': ({ db }) => listRecipes(db),

  'recipes.save': async (station, input) => {
    const recipe = await station.training.use((calls) => calls.checkOwnRecipe(input.recipe));
    station.change(() => {
      saveRecipe(station.db, recipe);
      station.audit({ action: 'recipe.saved', subject: `recipe ${recipe.name}`, after: recipe });
    });
  },

  'recipes.delete': (station, { name }) =>
    station.change(() => {
      if (deleteRecipe(station.db, name)) station.audit({ action: 'recipe.deleted', subject: `recipe ${name}` });
    }),

  'recipes.preview': ({ db, training }, { cohortId, steps }) =>
    training.use((calls) => calls.preview(presentView(db, cohortId), steps)),
} satisfies Partial<Handlers>;
