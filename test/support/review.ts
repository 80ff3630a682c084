import { simulateSample } from '../../src-shared/simulator/sample.ts';
import { MANAGER } from './accounts.ts';

export const SEPARATION = 8;

/** The saliva deposits of one specimen, which a model trained at the same separation calls with ease. */
export const specimen = (kind, seed, options = {}) =>
  simulateSample({ protocol: 'saliva-slide', seed, kind, separation: SEPARATION, ...options }).map(
    ({ spectrum }) => spectrum,
  );

export const asSeen = ({ id, resultIds, detailsVersion }) => ({ id, resultIds, detailsVersion });

export const release = (call, rows, options = {}) =>
  call('review.release', { samples: rows.map(asSeen), password: MANAGER.password, ...options });

/** Releases whatever can be, overriding the controls, and answers those rows. */
export async function releaseAll(call, options = {}) {
  const rows = (await call('review.list')).rows.filter(({ obstacle }) => obstacle === null);
  const override = { reason: 'For a test.', holds: rows.flatMap(({ controlHolds }) => controlHolds) };
  await release(call, rows, { override, ...options });
  return rows;
}
