import { bisectLeft, group, rollup } from 'd3-array';
import type { ControlRun } from '../../../src-shared/api/quality.ts';
import type { ControlHold } from '../../../src-shared/api/review.ts';
import { startOfDay } from '../../../src-shared/days.ts';
import { formatDate, formatDateTime } from '../../../src-shared/format.ts';
import { identifierKey } from '../../../src-shared/identifiers.ts';
import { getBench } from '../../store/benches.ts';
import { controlsOfAssay } from '../../store/controls.ts';
import type { Database } from '../../store/database.ts';
import type { Measurement } from '../../store/measurements.ts';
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

/** Where and when a result's scans were made. */
type Span = Pick<Measurement, 'benchId' | 'countedScans' | 'startedAt' | 'measuredAt'>;

interface BenchControls {
  instrument: string;
  required: { code: string; times: number[] }[];
  doubts: (Doubt & { hold: ControlHold })[];
}

/** `judgeRuns` answers the very same list until a run changes, and years of runs are slow to sort through. */
const sorted = new WeakMap<readonly ControlRun[], { goodTimes: Map<string, number[]>; doubts: Doubt[] }>();

function sortRuns(runs: readonly ControlRun[]): NonNullable<ReturnType<typeof sorted.get>> {
  const timesOf = (own: ControlRun[]): number[] => own.map(({ time }) => time);
  const known = sorted.get(runs) ?? {
    goodTimes: rollup(runs.filter(isGood), timesOf, ({ code }) => identifierKey(code)),
    doubts: doubtsOf(runs),
  };
  sorted.set(runs, known);
  return known;
}

function controlsOfBench(db: Database, benchId: number): BenchControls {
  const { assayId, instrument } = getBench(db, benchId);
  const { goodTimes, doubts } = sortRuns(judgeRuns(db, benchId));
  return {
    instrument,
    required: controlsOfAssay(db, assayId)
      .filter((control) => control.required)
      .map(({ code }) => ({ code, times: goodTimes.get(identifierKey(code)) ?? [] })),
    doubts: doubts
      .filter(({ run, repeatedAt }) => !(run.action?.resultsStand && repeatedAt !== null))
      .map((doubt) => {
        const { sampleId, code, time } = doubt.run;
        return {
          ...doubt,
          hold: { key: `run ${sampleId}`, text: `${code} failed on ${instrument} at ${formatDateTime(time)}.` },
        };
      }),
  };
}

/** What the controls hold against results. It judges each bench once, so keep it for one call only. */
export class ControlHolds {
  readonly #db: Database;
  readonly #benches = new Map<number, BenchControls>();

  constructor(db: Database) {
    this.#db = db;
  }

  /** The failed runs that put it in doubt. */
  failures({ benchId, countedScans, startedAt, measuredAt }: Span): ControlHold[] {
    if (countedScans === 0) return [];
    return this.#of(benchId)
      .doubts.filter(({ since, repeatedAt }) => measuredAt >= (since ?? 0) && startedAt <= (repeatedAt ?? Infinity))
      .map(({ hold }) => hold);
  }

  /** Those, and the controls that its day lacks. */
  all(span: Span): ControlHold[] {
    const { benchId, countedScans, startedAt, measuredAt } = span;
    if (countedScans === 0) return [];
    const { required, instrument } = this.#of(benchId);
    const missing = required.filter(({ times }) => !isAnyOnDayOf(times, startedAt) && !isAnyOnDayOf(times, measuredAt));
    return [
      ...this.failures(span),
      ...missing.map(({ code }) => ({
        key: `${identifierKey(code)} ${benchId} ${startOfDay(measuredAt)}`,
        text: `${code} has no good run on ${instrument} for ${formatDate(measuredAt)}.`,
      })),
    ];
  }

  #of(benchId: number): BenchControls {
    const controls = this.#benches.get(benchId) ?? controlsOfBench(this.#db, benchId);
    this.#benches.set(benchId, controls);
    return controls;
  }
}
