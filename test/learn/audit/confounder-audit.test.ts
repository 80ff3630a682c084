import { readFileSync } from 'node:fs';
import { range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { loadCohort } from '../../../src-main/hosts/cli/load-cohort.ts';
import { importCohort } from '../../../src-shared/formats/cohorts/import-cohort.ts';
import { readDetails } from '../../../src-shared/formats/tables/details-sheet.ts';
import { readList } from '../../support/tables.ts';
import { auditConfounders } from '../../../src-shared/learn/audit/confounder-audit.ts';
import { withExtras } from '../../../src-shared/learn/cohort.ts';
import { numberRows } from '../../../src-shared/learn/validation/study.ts';
import { seededRandom } from '../../../src-shared/random.ts';
import { simulateCohort } from '../../../src-shared/simulator/cohort.ts';
import { sharedIsMissing, sharedPath } from '../../support/shared-data.ts';
import { asCohort, bandRows } from '../../support/steps.ts';

const audit = (cohort) => auditConfounders(cohort, numberRows(cohort, []).patients, seededRandom(1));
const flagged = (cohort) =>
  audit(cohort)
    .filter((finding) => finding.flagged)
    .map(({ source }) => source);

const allBatches = (cohort) => ({
  ...cohort,
  roles: Object.keys(cohort.rows[0].extras).map((name) => ({ name, role: 'batch' })),
});

describe('columns', () => {
  const rows = bandRows({ patients: 40, points: 10 });
  const two = (number) => String(number).padStart(2, '0');

  test.each([
    ['a category', (patient, label) => (label && patient > 4 ? 'Ann' : ' bob ')],
    ['a number that no two patients share', (patient, label) => String(1000.2 + 0.3 * label + patient / 1000)],
    [
      'times on different days',
      (patient, label) => `2024-${two(3 + label)}-${two(1 + (patient >> 1))}T09:${two(patient)}`,
    ],
    ['day-first dates', (patient, label) => `${1 + (patient >> 1)}/${3 + label}/2024`],
    ['month-first dates', (patient, label) => `${3 + label}/${1 + (patient >> 1)}/2024`],
    ['being blank', (_, label) => (label ? '' : 'yes')],
  ])('%s that follows the class is flagged, and its neighbours are not', (_, cell) => {
    const extrasOf = (patient, label) => ({
      constructor: cell(patient, label),
      site: 'same',
      tube: `T${patient}`,
      tray: String(patient % 5),
    });
    expect(flagged(allBatches(asCohort(rows, extrasOf)))).toEqual(['constructor']);
  });

  test('only batches are tried', () => {
    const cohort = asCohort(rows, (_, label) => ({ 'PCR result': `${label}`, CRP: `${label}`, site: `${label}` }));
    expect(flagged(cohort)).toEqual(['site']);
    expect(flagged({ ...cohort, roles: [{ name: 'site', role: 'subgroup' }] })).toEqual([]);
  });

  test('replicates are not counted as evidence', () => {
    const few = bandRows({ patients: 6, replicates: 30, points: 10 });
    const [finding] = audit(asCohort(few, (_, label) => ({ operator: `operator ${label}` })));
    // Two of the 20 ways to divide six patients match the operators.
    expect(finding.pValue).toBeCloseTo(0.1, 1);
    expect(finding.flagged).toBe(false);
  });

  test('trying many columns does not make one of them significant', () => {
    const random = seededRandom(2);
    const cells = range(40).map(() =>
      Object.fromEntries(range(60).map((column) => [`c${column}`, random() < 0.5 ? 'x' : 'y'])),
    );
    expect(audit(allBatches(asCohort(rows, (patient) => cells[patient])))[0].pValue).toBeGreaterThan(0.05);
  });
});

test('instrument files whose axis calibration follows the class are flagged', async () => {
  const { axis, values, labels } = bandRows({ patients: 20, replicates: 1 });
  const file = (path, lines) => ({ path, bytes: new TextEncoder().encode(lines.join('\n')) });
  const files = values.map((y, i) =>
    file(
      `P${i}_1.csv`,
      Array.from(y, (value, point) => `${axis[point] + 0.05 * labels[i]},${value}`),
    ),
  );
  const sheet = file('labels.csv', ['patient,label', ...Array.from(labels, (label, i) => `P${i},class ${label}`)]);
  expect(flagged((await importCohort([...files, sheet], { unit: 'absorbance' })).value)).toEqual(['axis calibration']);
});

describe('band-free regions', () => {
  const saliva = simulateCohort({ protocol: 'saliva-slide', patients: 60, seed: 1 });
  const adding = (shape) => ({
    ...saliva,
    spectra: saliva.spectra.map((y, row) =>
      saliva.rows[row].label === 'positive' ? y.map((value, i) => value + shape(saliva.axis[i])) : y,
    ),
  });

  test.each(['atr-serum', 'saliva-slide'])('a clean simulated %s cohort is tried and not flagged', (protocol) => {
    const findings = audit(simulateCohort({ protocol, patients: 60, seed: 2 }));
    expect(findings.map((finding) => finding.flagged)).toEqual([false, false, false]);
  });

  test('a baseline that differs between the classes is flagged', () => {
    expect(flagged(adding(() => 0.04))).toContain('1850-2278 cm-1');
  });

  test('a real band in a silent region is not', () => {
    expect(flagged(adding((x) => 0.1 * Math.exp(-(((x - 2058) / 15) ** 2))))).toEqual([]);
  });
});

describe.skipIf(sharedIsMissing)('real cohorts', () => {
  test('the serum cohort is flagged by its silent region', async () => {
    const cohort = await loadCohort(sharedPath('cohorts/covid-serum-raman-yin/spectra.csv'));
    expect(flagged(cohort)).toEqual(['1850-2112 cm-1']);
  });

  test('the Milan cohort is flagged by its axis calibration', async () => {
    const file = (name) => sharedPath('cohorts/covid-saliva-raman-milan', name);
    const cohort = await loadCohort(file('spectra.csv'), { unit: 'counts' });
    expect(flagged(cohort)).toEqual([]);
    expect(flagged(withExtras(cohort, await readList(readDetails, readFileSync(file('axis-groups.csv')))))).toContain(
      'axis_group',
    );
  });
});
