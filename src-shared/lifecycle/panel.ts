import { least } from 'd3-array';
import type { ReviewState } from '../api/signatures.ts';
import { type Reviewable, reviewRank } from './review-order.ts';
import { isRejected, isSigned } from './test.ts';

/**
 * Leaves out the idle tests: those that have no model, and so only collect spectra, while others have one. Such a test is
 * neither signed nor reported, and has no say in where its sample is listed.
 */
export function withoutIdle<T extends { review: ReviewState }>(tests: T[], hasModel: (test: T) => boolean): T[] {
  if (tests.length === 1) return tests;
  const active = tests.filter((test) => isSigned(test.review) || test.review === 'amended' || hasModel(test));
  return active.length > 0 ? active : tests;
}

/** The test that Review would list first. Among signed ones, a release comes before a rejection, and then its result decides. */
export function mostPressing<T extends Omit<Reviewable, 'predatesModels'>>(tests: T[]): T {
  const rank = (test: T, review = test.review): number => reviewRank({ ...test, review, predatesModels: false });
  const order = (a: T, b: T): number =>
    rank(a) - rank(b) ||
    Number(isRejected(a.review)) - Number(isRejected(b.review)) ||
    rank(a, 'pending') - rank(b, 'pending');
  return least(tests, order) ?? tests[0];
}
