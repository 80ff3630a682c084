import { least, range, sum } from 'd3-array';
import { z } from 'zod';
import { Refusal } from '../../refusal.ts';
import { wilsonInterval } from '../merit/intervals.ts';
import { argmax, classSizes, zeros } from '../rows.ts';
import { crossFit, type HeldOutCase } from './held-out.ts';

const target = z.number().min(0.5).max(0.999).default(0.9);

/** Among calls. With two classes they describe the positive one; with more, every class against the rest. */
export const targetsSchema = z.object({ sensitivity: target, specificity: target });

export type Targets = z.infer<typeof targetsSchema>;

export function parseTargets(targets: Partial<Targets> = {}): Targets {
  const parsed = targetsSchema.safeParse(targets);
  if (parsed.success) return parsed.data;
  throw new Refusal(`The target ${String(parsed.error.issues[0].path[0])} must be from 0.5 to 0.999.`);
}

/** `value` is null where there is no case to count; the interval is Wilson's, at 95%. */
const rateSchema = z.object({ value: z.number().nullable(), interval: z.tuple([z.number(), z.number()]) });

export type Rate = z.infer<typeof rateSchema>;

const callFiguresSchema = z.object({
  /** The rest are indeterminate or unfamiliar. */
  callRate: rateSchema,
  errorAmongCalls: rateSchema,
  /** The error if every sample were given its most probable class. */
  forcedError: rateSchema,
  /** Among calls, each class against the rest. */
  byClass: z.array(z.object({ sensitivity: rateSchema, specificity: rateSchema })),
});

export type CallFigures = z.infer<typeof callFiguresSchema>;

export const callZoneSchema = callFiguresSchema.extend({
  targets: targetsSchema,
  /** For each class, the least probability at which it is called. Below it a sample is indeterminate. */
  thresholds: z.array(z.number().min(0.5).max(1)),
  targetsMet: z.boolean(),
});

export type CallZone = z.infer<typeof callZoneSchema>;

/** The thresholds tried. However easy the targets, a sample near even odds is never called. */
const LEVELS = [...range(60, 100).map((percent) => percent / 100), 0.995, 0.999];
/** Targets that are met on a handful of calls are not met. */
const LEAST_SHARE_CALLED = 0.1;

export function rate(count: number, total: number): Rate {
  if (total === 0) return { value: null, interval: [0, 1] };
  return { value: count / total, interval: wilsonInterval(count, total) };
}

export function callOf(probabilities: number[], thresholds: number[]): number | null {
  const likeliest = argmax(probabilities);
  return probabilities[likeliest] >= thresholds[likeliest] ? likeliest : null;
}

/** The classes that the targets speak of. */
function judgedClasses(classCount: number, positive: number): number[] {
  return classCount === 2 ? [positive] : range(classCount);
}

/**
 * Starts from calling all that it may, and raises the threshold of whichever class draws the wrong calls behind the worst
 * shortfall, until none is left. Each case counts half by its true class and half by its probabilities, so that one
 * unlucky patient cannot move a threshold far. If the targets are out of reach, each class is called only where such
 * calls are right as often as the higher target, so that one hard pair of classes does not silence an easy third.
 */
function fitThresholds(
  cases: HeldOutCase[],
  targets: Targets,
  positive: number,
): { thresholds: number[]; feasible: boolean } {
  const classes = range(cases[0].probabilities.length);
  const sizes = classSizes(
    cases.map(({ truth }) => truth),
    classes.length,
  );
  // calledAs[c][level][k]: the share of class k that is called c at that level.
  const calledAs = classes.map(() => zeros(LEVELS.length, classes.length));
  for (const { truth, probabilities } of cases) {
    const call = argmax(probabilities);
    for (let level = 0; probabilities[call] >= LEVELS[level]; level++) {
      for (const k of classes)
        calledAs[call][level][k] += (probabilities[k] + (k === truth ? 1 : 0)) / (2 * sizes[truth]);
    }
  }
  const levels = classes.map(() => 0);
  while (Math.max(...levels) < LEVELS.length) {
    const calls = classes.map((call) => calledAs[call][levels[call]]);
    const called = classes.map((k) => sum(calls, (shares) => shares[k]));
    if (Math.min(...called) < LEAST_SHARE_CALLED) break;
    const goals = judgedClasses(classes.length, positive).flatMap((k) => [
      {
        surplus: calls[k][k] / called[k] - targets.sensitivity,
        raise: argmax(calls.map((shares, call) => (call === k ? -1 : shares[k]))),
      },
      { surplus: 1 - (sum(calls[k]) - calls[k][k]) / (sum(called) - called[k]) - targets.specificity, raise: k },
    ]);
    const worst = least(goals, ({ surplus }) => surplus);
    if (!worst || worst.surplus >= 0) return { thresholds: levels.map((level) => LEVELS[level]), feasible: true };
    levels[worst.raise]++;
  }
  const target = Math.max(LEVELS[0], targets.sensitivity, targets.specificity);
  const thresholds = calledAs.map((byLevel, call) => {
    const level = byLevel.findIndex((shares) => shares[call] >= Math.max(LEAST_SHARE_CALLED, target * sum(shares)));
    return level < 0 ? target : LEVELS[level];
  });
  return { thresholds, feasible: false };
}

/** `copies` says how many cases stand for each patient, so that repeats do not narrow the intervals. */
export function callFigures(
  cases: Pick<HeldOutCase, 'truth' | 'probabilities'>[],
  calls: (number | null)[],
  copies: number,
): CallFigures {
  const judged = cases.map(({ truth, probabilities }, index) => ({
    truth,
    forced: argmax(probabilities),
    call: calls[index],
  }));
  const share = (among: typeof judged, test: (held: (typeof judged)[number]) => boolean): Rate =>
    rate(among.filter(test).length / copies, among.length / copies);
  const called = judged.filter(({ call }) => call !== null);
  return {
    callRate: share(judged, ({ call }) => call !== null),
    errorAmongCalls: share(called, ({ truth, call }) => call !== truth),
    forcedError: share(judged, ({ truth, forced }) => forced !== truth),
    byClass: cases[0].probabilities.map((_, k) => ({
      sensitivity: share(
        called.filter(({ truth }) => truth === k),
        ({ call }) => call === k,
      ),
      specificity: share(
        called.filter(({ truth }) => truth !== k),
        ({ call }) => call !== k,
      ),
    })),
  };
}

/**
 * The thresholds aim at the target itself, so a held-out figure falls a little short of it half of the time. It must come
 * close, and rest on enough calls to rule out a much worse one: for a target of 0.9, at least 0.85 and surely 0.7.
 */
function supports({ value, interval: [low, high] }: Rate, target: number): boolean {
  const slack = Math.min(0.1, 1 - target);
  return value !== null && high >= target && value >= target - slack / 2 - 1e-9 && low >= target - 2 * slack;
}

/** The thresholds come from all the held-out cases; the figures, from thresholds set without the fold being judged. */
export function fitCallZone(cases: HeldOutCase[], targets: Targets, positive: number, copies: number): CallZone {
  const { thresholds, feasible } = fitThresholds(cases, targets, positive);
  const blind = crossFit(cases, (others) => fitThresholds(others, targets, positive).thresholds);
  const figures = callFigures(
    cases,
    cases.map(({ familiar, probabilities }, index) => (familiar ? callOf(probabilities, blind[index]) : null)),
    copies,
  );
  const supported = judgedClasses(thresholds.length, positive).every((k) =>
    (['sensitivity', 'specificity'] as const).every((figure) => supports(figures.byClass[k][figure], targets[figure])),
  );
  return { ...figures, targets, thresholds, targetsMet: feasible && supported };
}

/** What a call is worth where the class has this prevalence. Null where validation made no such call. */
export function predictiveValues(
  { sensitivity, specificity }: CallFigures['byClass'][number],
  prevalence: number,
): { positive: number | null; negative: number | null } {
  if (sensitivity.value === null || specificity.value === null) return { positive: null, negative: null };
  const share = (right: number, wrong: number): number | null => (right + wrong > 0 ? right / (right + wrong) : null);
  return {
    positive: share(prevalence * sensitivity.value, (1 - prevalence) * (1 - specificity.value)),
    negative: share((1 - prevalence) * specificity.value, prevalence * (1 - sensitivity.value)),
  };
}
