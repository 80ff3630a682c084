import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { classifierAsReleased } from '../../../src-main/station/verify/as-released.ts';
import { parseModel } from '../../../src-shared/learn/model.ts';
import { classifySample } from '../../../src-shared/learn/screen.ts';

// The status, score and distance are what the code of release 0.2.0 gives.
test.each([
  ['0.2.0/pls-da', { shift: 2, slope: 0 }, ['unfamiliar', -2.619406, 1.959393], 'called'],
  ['0.2.0/pls-svm', { shift: 0, slope: 0.02 }, ['unfamiliar', 2.008089, 6.774132], 'indeterminate'],
  ['0.1.0/auto', { shift: 0, slope: 1 }, ['called', 1.510563, 0.194029], 'unfamiliar'],
])('%s verifies %o as it was judged then, and guards it now', (name, { shift, slope }, then, now) => {
  const text = gunzipSync(
    readFileSync(join(import.meta.dirname, `../../fixtures/releases/${name}.json.gz`)),
  ).toString();
  const model = parseModel(text);
  const spectrum = {
    x: Float64Array.from(model.axis, (x) => x + shift),
    y: Float64Array.from(model.classMeans[0], (y, i) => y + (slope * i) / model.axis.length),
  };
  const { status, score, distance } = classifierAsReleased(text)(model, [spectrum]);
  expect([status, score, distance]).toEqual([then[0], expect.closeTo(then[1], 5), expect.closeTo(then[2], 5)]);
  expect(classifySample(model, [spectrum]).status).toBe(now);
});
