import { expect, test } from 'vitest';
import { positiveClass, positiveClassWarnings } from '../../../src-shared/learn/validation/positive-class.ts';

test.each([
  ['HIV+', 'HIV-'],
  ['HIV (+)', 'HIV (−)'],
  ['TB +ve', 'TB -ve'],
  ['Covid pos', 'Covid_neg'],
  ['Infected', 'Uninfected'],
  ['Diseased', 'Undiseased'],
  ['Malaria', 'uninfected'],
  ['Unhealthy', 'Healthy'],
  ['Abnormal', 'Normal'],
  ['Non-healthy', 'healthy'],
  ['Cancer', 'Non-cancer'],
  ['Cancer', 'cancer-free'],
  ['Tumour present', 'tumour absent'],
  ['Yes', 'no'],
  ['Nodule', 'no_nodule'],
  ['Non-Hodgkin lymphoma', 'control'],
  ['Triple-negative', 'age-matched controls'],
  ['HCC', 'hc'],
  ['COVID-19', 'healthy', 'suspected'],
  ['1', '0'],
])('%s is positive against %s', (ill, ...others) => {
  const classes = [ill, ...others].sort();
  expect([positiveClass(classes), positiveClassWarnings(classes)]).toEqual([ill, []]);
});

test('a guess is warned of, and a named class is not', () => {
  expect(positiveClassWarnings(['A', 'B'])).toEqual([expect.stringContaining('"B" was taken')]);
  expect([positiveClass(['A', 'B'], 'A'), positiveClassWarnings(['A', 'B'], 'A')]).toEqual(['A', []]);
});
