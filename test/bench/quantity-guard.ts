// Whether a quantity's intervals hold through the station's own path, when samples are disturbed or out of range.
//   npm run -s build && npx node test/bench/quantity-guard.ts [RECIPE]
import { quantile, sum } from 'd3-array';
import { train } from '../../src-main/analysis/training/training.ts';
import { loadCohort } from '../../src-main/hosts/cli/load-cohort.ts';
import { testQuantityModel } from '../../src-shared/learn/quantity/frozen-model.ts';
import { QUANTITY_RECIPES } from '../../src-shared/learn/recipes/built-in.ts';
import { keepRows } from '../support/cohorts.ts';
import { blurred, moved, withHump } from '../support/disturbed.ts';
import { sharedPath } from '../support/shared-data.ts';

const TASKS = [
  ['mixtures-raman-lange', 'glucose'],
  ['mixtures-raman-lange', 'acetate'],
  ['corn-nir-cargill', 'protein'],
  ['corn-nir-cargill', 'oil'],
  ['meat-nir-tecator', 'fat'],
];
const DISTURBANCES = {
  'as measured': (_, y) => y,
  'shift 1': moved(() => 1),
  'shift 4': moved(() => 4),
  'blur 4': blurred(4),
  'gain 10%': (_, y) => y.map((value) => 1.1 * value),
  'hump 3%': withHump(0.03),
};
const FOLDS = 3;

const recipe = QUANTITY_RECIPES.find(({ name }) => name === (process.argv[2] ?? 'auto'));
const percent = (some, all) => `${Math.round((100 * some.length) / all.length)}`;

/** A result outside the validated range gives no number, and is right if the reference may lie there too. */
function misleads({ label, amount }) {
  const [reference, [low, high], [least, most]] = [Number(label), amount.interval, amount.validatedRange];
  if (amount.value > most) return reference < Math.min(low, most);
  return amount.value < least ? reference > Math.max(high, least) : reference < low || reference > high;
}

/** The % of the samples that got a result, and the % of them all that got a misleading one. */
function summary(results) {
  const given = results.filter(({ amount }) => amount);
  return `${percent(given, results)} / ${percent(given.filter(misleads), results)}`;
}

const table = {};
for (const [folder, name] of TASKS) {
  const cohort = await loadCohort(sharedPath('quantities', folder, 'spectra.csv'), { quantity: { name, unit: '' } });
  const foldOf = ({ patient }) => sum(patient, (letter) => letter.charCodeAt(0)) % FOLDS;
  const found = Object.fromEntries(Object.keys(DISTURBANCES).map((key) => [key, []]));
  for (let fold = 0; fold < FOLDS; fold++) {
    const model = await train(
      keepRows(cohort, (row) => foldOf(row) !== fold),
      recipe,
      {},
    );
    const held = keepRows(cohort, (row) => foldOf(row) === fold);
    for (const [key, disturb] of Object.entries(DISTURBANCES)) {
      const spectra = held.spectra.map((y) => disturb(held.axis, y));
      found[key].push(...testQuantityModel(model, { ...held, spectra }).results);
    }
  }
  const top = quantile(cohort.rows, 0.7, ({ label }) => Number(label));
  const lower = await train(
    keepRows(cohort, ({ label }) => Number(label) <= top),
    recipe,
    {},
  );
  found['top 30% unseen'] = testQuantityModel(
    lower,
    keepRows(cohort, ({ label }) => Number(label) > top),
  ).results;
  table[name] = Object.fromEntries(Object.entries(found).map(([key, results]) => [key, summary(results)]));
}
console.table(table);
