import { expect, test } from 'vitest';
import { compilePattern, DEFAULT_PATTERN } from '../../src-shared/formats/path-pattern.ts';

const parts = (found) => found && Object.values(found);

test.each([
  [DEFAULT_PATTERN, '007_2.CSV', ['007', null, 2, null]],
  [DEFAULT_PATTERN, 'March\\day 2\\COVPOS_01_12.spa', ['COVPOS_01', null, 12, null]],
  [DEFAULT_PATTERN, 'Zoë 1.5_3.0.dpt', ['Zoë 1.5', null, 3, null]],
  [DEFAULT_PATTERN, 'P1.csv', null],
  [DEFAULT_PATTERN, '_1.csv', null],
  ['{patient}_{replicate}_{scan}', 'P_1_2_03.csv', ['P_1', null, 2, 3]],
  ['{patient}/{sample}-{replicate}', '2024/P1/S-9-2.jdx', ['P1', 'S-9', 2, null]],
  ['{patient}/{sample}-{replicate}', 'S9-2.jdx', null],
  ['{patient}_{sample}_{replicate}', 'A_B_C_1.csv', null],
  ['{patient}/*', 'P1/sample_1.csv', ['P1', null, null, null]],
  ['{Patient} (r{replicate}).csv', 'P1 (R2).dx', ['P1', null, 2, null]],
])('%s reads %s', (pattern, path, expected) => {
  expect(parts(compilePattern(pattern).match(path))).toEqual(expected);
});

test.each([
  'sample_1',
  'Sample 007_2',
  'Administrator 01',
  'Administrator 01_1',
  'Wed Feb 22 17-23-41 2017 (GMT-08-00)',
  'Sample 007 By Administrator Date Friday, February 16 2018',
  'Single scan measurement 1',
  'background_3',
])('the default name %s yields no patient under any pattern', (name) => {
  for (const pattern of ['{patient}', DEFAULT_PATTERN, '{patient} {replicate}', '{patient}-{replicate}']) {
    expect([compilePattern(pattern).match(`${name}.csv`), compilePattern(pattern).matchTitle(name)]).toEqual([
      null,
      null,
    ]);
  }
});

test('a title is matched against the file-name part', () => {
  expect(parts(compilePattern('{sample}/{patient}_{replicate}').matchTitle(' P4_2 '))).toEqual(['P4', null, 2, null]);
});

test.each([
  ['{name}_{replicate}', /unknown part/],
  ['{patient}{replicate}', /separator/],
  ['{patient}_{patient}', /twice/],
  ['{patient_{replicate}', /brace/],
  ['*.csv', /names no part/],
])('the pattern %s is refused', (pattern, cause) => {
  expect(() => compilePattern(pattern)).toThrow(cause);
});
