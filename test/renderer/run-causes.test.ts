import { expect, test } from 'vitest';
import { causesOf } from '../../src-renderer/quality/run-causes.ts';

test('a failed run names every test that it failed, and an invalid run none', () => {
  const tests = ['Screen', 'Glucose', 'Protein'].map((name, id) => ({ id, name }));
  const runs = [
    { sampleId: 1, assayId: 0, verdict: 'warning', status: 'called', cause: 'Rule 1-2s.' },
    { sampleId: 1, assayId: 1, verdict: 'failed', status: 'measured', cause: 'Off target.' },
    { sampleId: 1, assayId: 2, verdict: 'failed', status: 'measured', cause: 'Rule 1-3s.' },
    ...tests.map(({ id }) => ({ sampleId: 2, assayId: id, verdict: 'failed', status: 'invalid', cause: 'Too wet.' })),
  ];
  expect(causesOf(tests, runs, runs[1])).toBe('Glucose: Off target. Protein: Rule 1-3s.');
  expect(causesOf(tests, runs, runs[3])).toBe('Too wet.');
});
