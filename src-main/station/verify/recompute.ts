import { LRUCache } from 'lru-cache';
import type { Outcome } from '../../../src-shared/api/samples.ts';
import { type Model, parseModel } from '../../../src-shared/learn/model.ts';
import type { ScanInput } from '../../../src-shared/quality/evidence.ts';
import { screenSample } from '../../analysis/screening/screen-sample.ts';
import type { StoredScan } from '../../analysis/screening/screening-job.ts';
import { spectraFrom } from '../../analysis/screening/stored-samples.ts';
import type { Database } from '../../store/database.ts';
import { getModelText } from '../../store/models.ts';
import { type ResultRow, toOutcome } from '../../store/results.ts';
import { gather } from '../../store/verify/check-records.ts';
import { nameResult, versionedResults } from '../../store/verify/results.ts';
import { jobOfResult } from '../screening/jobs.ts';
import { sourcesOf } from '../screening/store-calls.ts';
import { VERSION } from '../version.ts';
import { followsFromItsChecks, remeasureChecks } from './recompute-checks.ts';
import { classifierAsReleased, RELEASES_WITHOUT_GUARD } from './as-released.ts';

/** Node and Electron differ in the last digits of functions such as exp. Relative, for a figure above 1. */
const TOLERANCE = 1e-6;

export interface Recomputation {
  problems: string[];
  notes: string[];
  recomputed: number;
}

export function readScans(db: Database, scans: StoredScan[]): ScanInput[] {
  return spectraFrom(scans, sourcesOf(db, scans)).map((spectrum, i) => ({ ...scans[i], spectrum }));
}

/** What must be the very same in an amount that is computed again. */
const termsOf = ({ amount }: Outcome): unknown[] | null =>
  amount && [amount.unit, amount.validatedRange, amount.decimals, amount.referenceRange, amount.flag];

function differenceBetween(stored: Outcome, again: Outcome): string | null {
  if (stored.status !== again.status || stored.call !== again.call) {
    return `says ${stored.call ?? stored.status}, but its scans give ${again.call ?? again.status}`;
  }
  if (JSON.stringify(termsOf(stored)) !== JSON.stringify(termsOf(again))) {
    return 'has a unit, a range or a flag that its scans do not give';
  }
  const figures = [
    ['value', stored.amount?.value ?? null, again.amount?.value ?? null] as const,
    ...[0, 1].map(
      (end) => ['interval’s end', stored.amount?.interval[end] ?? null, again.amount?.interval[end] ?? null] as const,
    ),
    ...Object.keys({ ...stored.probabilities, ...again.probabilities }).map(
      (label) => [`probability of ${label}`, stored.probabilities[label], again.probabilities[label]] as const,
    ),
    ['score', stored.score, again.score] as const,
    ['distance', stored.distance, again.distance] as const,
  ];
  for (const [name, was, is] of figures) {
    const agrees =
      was === null || is === null ? was === is : Math.abs(was - is) <= TOLERANCE * Math.max(1, Math.abs(was));
    if (!agrees) return `says that the ${name} is ${was}, but its scans give ${is}`;
  }
  return null;
}

/** Screens every `parts`th result again, from the stored bytes, with the protocol and model that it names. */
export function recomputeResults(db: Database, part: number, parts: number): Recomputation {
  const models = new LRUCache<number, Model>({ max: 4, memoMethod: (id) => parseModel(getModelText(db, id)) });
  const asReleased = new LRUCache<number, ReturnType<typeof classifierAsReleased>>({
    max: 4,
    memoMethod: (id) => classifierAsReleased(getModelText(db, id)),
  });
  let recomputed = 0;
  const notes: string[] = [];

  function differenceIn(result: ResultRow): string | null {
    try {
      const { protocol, modelId, inputs } = jobOfResult(db, result);
      if (inputs.axisCorrection && !followsFromItsChecks(db, inputs.axisCorrection)) {
        return 'has an axis correction that its instrument checks do not give';
      }
      const model = modelId === null ? null : models.memo(modelId);
      const isEarlier = modelId !== null && RELEASES_WITHOUT_GUARD.includes(result.software);
      const classify = isEarlier ? asReleased.memo(modelId) : undefined;
      const { outcome } = screenSample(protocol, model, readScans(db, inputs.scans), inputs, classify);
      return differenceBetween(toOutcome(result), outcome);
    } catch (error) {
      return `cannot be computed again (${(error as Error).message})`;
    }
  }

  function* findProblems(): Generator<string> {
    for (const result of versionedResults(db, part, parts)) {
      const difference = differenceIn(result);
      recomputed++;
      if (difference === null) continue;
      // Its digest shows that it is as it was recorded, and a later version may rightly judge otherwise.
      if (result.software === VERSION) yield `${nameResult(db, result)} ${difference}.`;
      else notes.push(`${nameResult(db, result)}, made by Amide ${result.software}, ${difference} under ${VERSION}.`);
    }
  }

  const problems = gather('recomputed results', findProblems());
  if (part === 0) problems.push(...gather('instrument checks', remeasureChecks(db)));
  return { problems, notes: gather('results of other versions', notes), recomputed };
}
