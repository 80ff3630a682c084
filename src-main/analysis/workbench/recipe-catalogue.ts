import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import type { MethodDescription, RecipeCatalogue } from '../../../src-shared/api/training.ts';
import { CLASSIFIERS } from '../../../src-shared/learn/classifier-registry.ts';
import { BUILT_IN_RECIPES, QUANTITY_RECIPES } from '../../../src-shared/learn/recipes/built-in.ts';
import {
  type PaperProtocol,
  parseRecipe,
  type Recipe,
  recipeSchema,
} from '../../../src-shared/learn/recipes/recipe.ts';
import { STEPS } from '../../../src-shared/learn/step-registry.ts';
import { Refusal } from '../../../src-shared/refusal.ts';
import type { Range } from '../../../src-shared/spectrum/spectrum.ts';

type Method = Omit<MethodDescription, 'settings'> & { settings: z.ZodType };

const PROTOCOL_WORDS: Record<PaperProtocol['type'], Pick<Method, 'title' | 'description'>> = {
  'kennard-stone': {
    title: 'Kennard-Stone split (GWO-SVM paper)',
    description: 'One split of the spectra, with the most varied ones put into training.',
  },
  'leave-one-out': { title: 'Leave one out (PLS-DA paper)', description: 'Each spectrum is held out in turn.' },
  'repeated-folds': { title: 'Repeated folds (dissimilarity paper)', description: 'Folds drawn by spectrum.' },
  resamples: { title: 'Nested resamples (PLS-SVM paper)', description: 'Many random splits, each tuned on its own.' },
};

const PRESETS = [...BUILT_IN_RECIPES, ...QUANTITY_RECIPES];

function describe({ type, title, description, settings }: Method): MethodDescription {
  const { properties = {} } = z.toJSONSchema(settings, { io: 'input' });
  const entries = Object.entries(properties).filter(([name]) => name !== 'type');
  return { type, title, description, settings: Object.fromEntries(entries) as MethodDescription['settings'] };
}

export function recipeCatalogue(forQuantity: boolean): RecipeCatalogue {
  return {
    presets: (forQuantity ? QUANTITY_RECIPES : BUILT_IN_RECIPES).map(parseRecipe),
    steps: STEPS.filter(({ classesOnly }) => !(forQuantity && classesOnly)).map(describe),
    classifiers: CLASSIFIERS.filter(({ predictsQuantity = false }) => predictsQuantity === forQuantity).map(describe),
    protocols: recipeSchema.shape.paper.unwrap().options.map((settings) => {
      const type = settings.shape.type.value;
      return describe({ type, ...PROTOCOL_WORDS[type], settings });
    }),
  };
}

/** A model card names its recipe, so a preset's name must always mean that preset. */
export function checkOwnRecipe(input: unknown): Recipe {
  const recipe = parseRecipe(input);
  if (PRESETS.some(({ name }) => name === recipe.name.toLowerCase())) {
    throw new Refusal(`"${recipe.name}" is the name of a preset. Give this recipe a name of its own.`);
  }
  return recipe;
}

/** A preset as it ships, or a recipe of the manager's own. */
export function checkRecipe(input: unknown): Recipe {
  const recipe = parseRecipe(input);
  const isPreset = PRESETS.some((preset) => isDeepStrictEqual(parseRecipe(preset), recipe));
  return isPreset ? recipe : checkOwnRecipe(recipe);
}

/** The recipe, reading only what the assay measures, so that a wider cohort still gives a model that can screen. */
export function withinRange(recipe: Recipe, cohort: Range, [low, high]: Range): Recipe {
  if (cohort[0] >= low && cohort[1] <= high) return recipe;
  const [first, ...rest] = recipe.steps;
  if (first?.type !== 'range') {
    return { ...recipe, steps: [{ type: 'range', ranges: [[low, high]], partial: true }, ...recipe.steps] };
  }
  const ranges = (first.ranges as Range[])
    .map((ends) => [Math.max(low, Math.min(...ends)), Math.min(high, Math.max(...ends))])
    .filter(([from, to]) => from < to);
  if (ranges.length === 0) {
    throw new Refusal(`The recipe "${recipe.name}" reads nothing within the assay's range, ${low} to ${high} cm⁻¹.`);
  }
  return { ...recipe, steps: [{ ...first, ranges }, ...rest] };
}
