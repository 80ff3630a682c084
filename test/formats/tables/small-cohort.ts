import { expect } from 'vitest';

export const AXIS = Array.from({ length: 12 }, (_, point) => 1000 + 10 * point);

/** Eight patients with three spectra each. test/oracles/matlab.py has the same. */
export const SPECTRA = Array.from({ length: 24 }, (_, row) => ({
  patient: `P${String(Math.floor(row / 3) + 1).padStart(2, '0')}`,
  replicate: (row % 3) + 1,
  label: Math.floor(row / 3) % 2 ? 'case' : 'control',
  y: AXIS.map((_, point) => Number((0.1 + 0.001 * row + 0.002 * point ** 2).toFixed(4))),
}));

/** `columns` gives each heading a field's name, or a function of a spectrum and its row. */
export function tableOf(columns, spectra = SPECTRA, axis = AXIS) {
  const fields = Object.values(columns).map((field) => (typeof field === 'string' ? (each) => each[field] : field));
  const rows = spectra.map((each, row) => [...fields.map((field) => field(each, row)), ...each.y]);
  return [[...Object.keys(columns), ...axis], ...rows];
}

export const PLAIN = { patient: 'patient', label: 'label' };
export const csvOf = (rows, delimiter = ',') => rows.map((cells) => cells.join(delimiter)).join('\n');

const byFirstValue = (a, b) => a[2][0] - b[2][0];

export function expectTheCohort({ axis, spectra, rows }, expected = SPECTRA) {
  expect([...axis]).toEqual(AXIS);
  expect(rows.map(({ patient, label }, row) => [patient, label, [...spectra[row]]]).sort(byFirstValue)).toEqual(
    expected.map(({ patient, label, y }) => [patient, label, y]),
  );
}
