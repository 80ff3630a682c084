import { existsSync } from 'node:fs';
import { join } from 'node:path';

const SHARED = join(import.meta.dirname, '../../../shared');

/** Real instrument files and cohorts belong to other people, so they are read in place and never committed. */
export const sharedPath = (...parts) => join(SHARED, ...parts);

export const sharedIsMissing = !existsSync(sharedPath('cohorts'));

if (sharedIsMissing) {
  if (process.env.CI === 'true') throw new Error('../shared is missing, and with CI=true a skipped test is a failure.');
  console.warn('../shared is missing: the tests on real files and cohorts are skipped.');
}
