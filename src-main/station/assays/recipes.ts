import { appendAudit } from '../../store/audit.ts';
import type { Database } from '../../store/database.ts';
import { deleteRecipe, listRecipes, saveRecipe } from '../../store/recipes.ts';
import type { Handlers } from '../calls/handler.ts';
import type { Writer } from '../transactions/writer.ts';
import { presentView } from './cohorts.ts';
import type { Training } from './training.ts';

export const recipeHandlers = (db: Database, writer: Writer, training: Training): Handlers<'recipes.*'> => ({
  'recipes.catalogue': ({ forQuantity }) => training.use((calls) => calls.recipeCatalogue(forQuantity)),

  'recipes.list': () => listRecipes(db),

  'recipes.save': async (input, { actor }) => {
    const recipe = await training.use((calls) => calls.checkOwnRecipe(input.recipe));
    writer.change(() => {
      saveRecipe(db, recipe);
      appendAudit(db, actor, { action: 'recipe.saved', subject: `recipe ${recipe.name}`, after: recipe });
    });
  },

  'recipes.delete': ({ name }, { actor }) =>
    writer.change(() => {
      if (deleteRecipe(db, name)) appendAudit(db, actor, { action: 'recipe.deleted', subject: `recipe ${name}` });
    }),

  'recipes.readReference': ({ name, bytes }) => training.use((calls) => calls.readReference(name, bytes)),

  'recipes.preview': ({ cohortId, steps }) => training.use((calls) => calls.preview(presentView(db, cohortId), steps)),
});
