import { bisectLeft, group } from 'd3-array';
import type { ControlRun } from '../../../src-shared/api/quality.ts';
import { startOfDay } from '../../../src-shared/days.ts';
import { formatDate, formatDateTime } from '../../../src-shared/format.ts';
import { identifierKey } from '../../../src-shared/identifiers.ts';
import { getBench } from '../../store/benches.ts';
import { controlsOfAssay } from '../../store/controls.ts';
import type { Database } from '../../store/database.ts';
import { countedSpan } from '../../store/review.ts';
import type { SampleRow } from '../../store/samples.ts';
import { isGood, judgeRuns } from './judge-runs.ts';

/** The time that a failed run puts in doubt: from the last good run of that control to the next. */
export interface Doubt {
  run: ControlRun;
  since: number | null;
  repeatedAt: number | null;
}

const byControl = (runs: readonly ControlRun[]): Map<string, ControlRun[]> =>
  group(runs, ({ code }) => identifierKey(code));

export function doubtsOf(runs: readonly ControlRun[]): Doubt[] {
  return [...byControl(runs).values()].flatMap((own) =>
    own.flatMap((run, place) => {
      if (run.verdict !== 'failed') return [];
      const since = own.slice(0, place).findLast(isGood)?.time ?? null;
      return { run, since, repeatedAt: own.slice(place).find(isGood)?.time ?? null };
    }),
  );
}

/** `times` rise. */
function isAnyOnDayOf(times: number[], time: number): boolean {
  const next = times.at(bisectLeft(times, startOfDay(time)));
  return next !== undefined && next < startOfDay(time, 1);
}

type HoldsOf = (sample: SampleRow) => string[];

function holdsOnBench(db: Database, benchId: number): HoldsOf {
  const { assayId, instrument } = getBench(db, benchId);
  const runs = judgeRuns(db, benchId);
  const goodRuns = byControl(runs.filter(isGood));
  const required = controlsOfAssay(db, assayId)
    .filter((control) => control.required)
    .map(({ code }) => ({ code, times: goodRuns.get(identifierKey(code))?.map(({ time }) => time) ?? [] }));
  const doubts = doubtsOf(runs)
    .filter(({ run, repeatedAt }) => !(run.action?.resultsStand && repeatedAt !== null))
    .map((doubt) => ({
      ...doubt,
      text: `${doubt.run.code} failed on ${instrument} at ${formatDateTime(doubt.run.time)}.`,
    }));

  return ({ id }) => {
    const span = countedSpan(db, id);
    if (!span) return [];
    const { first, last } = span;
    const failures = doubts.filter(({ since, repeatedAt }) => last > (since ?? 0) && first < (repeatedAt ?? Infinity));
    const missing = required.filter(({ times }) => !isAnyOnDayOf(times, first) && !isAnyOnDayOf(times, last));
    return [
      ...new Set(failures.map(({ text }) => text)),
      ...missing.map(({ code }) => `${code} has no good run on ${instrument} for ${formatDate(last)}.`),
    ];
  };
}

/** What the controls hold against a sample, in words. It judges each bench once, so keep it for one call only. */
export function controlHolds(db: Database): HoldsOf {
  const benches = new Map<number, HoldsOf>();
  return (sample) => {
    const holdsOf = benches.get(sample.benchId) ?? holdsOnBench(db, sample.benchId);
    benches.set(sample.benchId, holdsOf);
    return holdsOf(sample);
  };
}
