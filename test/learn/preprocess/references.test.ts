import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { max, range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { loadRecipe } from '../../../src-main/hosts/cli/load-recipe.ts';
import { readReference } from '../../../src-shared/formats/reference-file.ts';
import { referenceOn } from '../../../src-shared/learn/preprocess/reference.ts';
import { checkStepsSuit } from '../../../src-shared/learn/recipes/suitability.ts';
import { sharedCohort } from '../../support/cohorts.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { sharedIsMissing, sharedPath } from '../../support/shared-data.ts';
import { expectClose, fitStep, labelledRows } from '../../support/steps.ts';

const axis = range(900, 2600, 2);
const band = (centre, width) => (x) => Math.exp(-(((x - centre) / width) ** 2));
const sumOf = (...parts) => axis.map((x) => parts.reduce((total, [height, shape]) => total + height * shape(x), 0));
const film = sumOf([1, band(1650, 30)], [0.7, band(1540, 28)], [0.4, band(1100, 12)], [1e-4, (x) => x]);
const slide = sumOf([1, band(1100, 12)], [0.8, band(1300, 12)], [0.9, band(1450, 14)], [0.3, () => 1]);
const vapour = sumOf(...range(1400, 1850, 17).map((centre, k) => [1 + (k % 3), band(centre, 3)]));
const carbonDioxide = sumOf([3, band(2360, 9)], [2, band(2338, 11)]);
const reference = (y, unit = null) => ({ file: 'blank.csv', unit, x: axis, y });
const plus = (y, amount, other) => y.map((value, i) => value + amount * other[i]);
const after = (spec, values, on = axis) => fitStep(spec, labelledRows(values, { axis: on })).apply().values;
const csv = (heading, y) => new TextEncoder().encode([heading, ...axis.map((x, i) => `${x},${y[i]}`)].join('\n'));

describe('subtracting a blank', () => {
  const spec = { type: 'subtract-blank', reference: reference(slide) };

  test('fits each spectrum its own amount, although the sample has a band on one of the blank’s', () => {
    expectClose(after(spec, [plus(film, 0.2, slide), plus(film, 3, slide), film]), [film, film, film], 1e-3);
  });

  test('takes a fixed amount, or fits it where it is told to', () => {
    expectClose(after({ ...spec, scale: 0.5 }, [plus(film, 2, slide)]), [plus(film, 1.5, slide)], 1e-12);
    expectClose(after({ ...spec, fitWithin: [1150, 1050] }, [film]), [plus(film, -0.4, slide)], 1e-3);
  });

  test('says what is wrong with the blank', () => {
    const short = { ...reference(slide.slice(100)), x: axis.slice(100) };
    expect(() => after({ ...spec, reference: short }, [film])).toThrow(
      'runs from 1100 to 2598 cm⁻¹, and is needed from 900',
    );
    expect(() => after({ type: spec.type }, [film])).toThrow('Choose the spectrum');
    expect(() => after({ ...spec, fitWithin: [2000, 2200] }, [film])).toThrow('no band to fit');
    const inCounts = { ...spec, reference: reference(slide, 'counts') };
    expect(() => checkStepsSuit([inCounts], 'absorbance')).toThrow('blank.csv is in counts');
    expect(() => checkStepsSuit([{ type: 'despike' }, { type: 'snv' }, spec], 'counts')).toThrow(
      /^Move .* before "Standard/,
    );
  });
});

describe('removing the air', () => {
  const air = reference(plus(vapour, 1, carbonDioxide).map((value) => value + 0.5));
  const humid = plus(plus(film, 0.02, vapour), -0.1, carbonDioxide);

  test.each([true, false])('fits vapour and CO₂ apart, pointing either way (bridge: %s)', (bridge) => {
    const dry = plus(plus(film, -0.03, vapour), 0.2, carbonDioxide);
    expectClose(after({ type: 'atmosphere', reference: air, bridge }, [humid, dry]), [film, film], 2e-3);
  });

  test('with no spectrum of the air, bridges CO₂ and leaves the rest alone', () => {
    expectClose(after({ type: 'atmosphere' }, [humid]), [plus(film, 0.02, vapour)], 1e-3);
    expect(() => after({ type: 'atmosphere' }, [humid.slice(0, 450)], axis.slice(0, 450))).toThrow('Choose a spectrum');
    expect(() => checkStepsSuit([{ type: 'atmosphere' }], 'counts')).toThrow('is for infrared spectra');
  });
});

test('a recipe file names its blank by a path from itself, and transmittance becomes absorbance', () => {
  const folder = scratchFolder();
  writeFileSync(
    join(folder, 'slide.csv'),
    csv(
      'cm-1,%T',
      slide.map((value) => 100 * 10 ** -value),
    ),
  );
  const write = (file) => {
    const recipe = { name: 'own', steps: [{ type: 'subtract-blank', reference: file }], classifier: { type: 'lda' } };
    writeFileSync(join(folder, 'recipe.json'), JSON.stringify(recipe));
    return join(folder, 'recipe.json');
  };
  const { reference } = loadRecipe(write('slide.csv')).steps[0];
  expect(reference).toMatchObject({ file: 'slide.csv', unit: 'percent-transmittance' });
  expectClose(reference.y, slide, 1e-9);
  expect(() => loadRecipe(write('lost.csv'))).toThrow(/lost.csv: there is no such file/);
});

describe.skipIf(sharedIsMissing)('on real spectra', () => {
  const real = (name) => readReference(name, readFileSync(sharedPath('reference-spectra', name)));
  const height = (y) => max(y) + max(y, (value) => -value);

  test.each([
    ['subtract-blank', 'raman-tube-with-saline-yin-mean.csv', 'covid-saliva-raman-milan', 600, 1, 0.05],
    ['atmosphere', 'atmosphere-h2o-co2-octavvs.csv', 'olive-oil-atr-ftir-quadram', 1300, 0.1, 0.05],
  ])('%s takes %s out of %s again', async (type, name, cohortName, from, share, left) => {
    const { axis, spectra } = await sharedCohort(cohortName);
    const cut = (y) => y.filter((_, i) => axis[i] >= from);
    const added = referenceOn(cut(axis), real(name));
    for (const clean of spectra.slice(0, 20).map(cut)) {
      const spoilt = plus(clean, (share * height(clean)) / height(added), added);
      const [restored] = after({ type, reference: real(name) }, [spoilt], cut(axis));
      expect(height(plus(restored, -1, clean))).toBeLessThan(left * share * height(clean));
    }
  });

  test('a single beam is refused', () => {
    expect(() => real('atr-background-single-beam.csv')).toThrow('is a background (single-beam) spectrum');
  });
});
