import type { Recipe } from '../../src-shared/learn/recipes/recipe.ts';
import type { Database } from './database.ts';

export function listRecipes(db: Database): Recipe[] {
  return db.column<string>('SELECT json FROM recipes ORDER BY name').map((json) => JSON.parse(json) as Recipe);
}

export function saveRecipe(db: Database, recipe: Recipe): void {
  db.run('INSERT OR REPLACE INTO recipes VALUES (?, ?)', recipe.name, JSON.stringify(recipe));
}

/** Answers whether there was one. */
export function deleteRecipe(db: Database, name: string): boolean {
  return db.run('DELETE FROM recipes WHERE name = ?', name) > 0;
}
