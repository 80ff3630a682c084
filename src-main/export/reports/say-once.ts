import { groups } from 'd3-array';
import type { ReportedSample } from '../reported-sample.ts';

/** A name may have commas of its own. */
export const namesOf = (tests: ReportedSample[]): string => tests.map(({ test }) => test.name).join('; ');

export const prefixOf = (tests: ReportedSample[]): string => `${namesOf(tests)}: `;

/** Each thing that is said of a sample's tests, once. Unless it is true of them all, `prefix` names those of which it is. */
export function sayOnce<Test extends ReportedSample, Said>(
  tests: Test[],
  say: (test: Test) => Said[],
): { prefix: string; said: Said }[] {
  const sayings = tests.flatMap((test) => say(test).map((said) => ({ test, said })));
  return groups(sayings, ({ said }) => JSON.stringify(said)).map(([, alike]) => ({
    prefix: alike.length < tests.length ? prefixOf(alike.map(({ test }) => test)) : '',
    said: alike[0].said,
  }));
}
