import { range, sum } from 'd3-array';
import { z } from 'zod';
import { wilsonInterval } from '../merit/intervals.ts';
import { argmax } from '../rows.ts';
import { CALL_RULES, type Caller, callOf, type OperatingPoint, TARGETS_OF, targetsSchema } from './call-rule.ts';
import type { HeldOutCase } from './held-out.ts';
import { guardedThresholds, LEAST_SHARE_CALLED, ruleInCut, ruleOutCut, weighEvidence } from './thresholds.ts';

/** `value` is null where there is no case to count; the interval is Wilson's, at 95%. */
const rateSchema = z.object({ value: z.number().nullable(), interval: z.tuple([z.number(), z.number()]) });

export type Rate = z.infer<typeof rateSchema>;

const callFiguresSchema = z.object({
  /** The rest are indeterminate or unfamiliar. */
  callRate: rateSchema,
  errorAmongCalls: rateSchema,
  /** The error if every sample were given its most probable class. */
  forcedError: rateSchema,
  /** Each class against the rest: among calls, or under a one-sided rule among all familiar samples. */
  byClass: z.array(z.object({ sensitivity: rateSchema, specificity: rateSchema })),
  /** The samples of each true class by their result, as the mean over the repeats. Empty from 0.2.0 and before. */
  table: z
    .array(z.object({ called: z.array(z.number()), indeterminate: z.number(), unfamiliar: z.number() }))
    .default([]),
});

export type CallFigures = z.infer<typeof callFiguresSchema>;

export const callZoneSchema = callFiguresSchema
  .extend({
    rule: z.enum(CALL_RULES).default('guarded'),
    targets: targetsSchema,
    /** Under the guarded rule, the least probability at which each class is called. Otherwise empty. */
    thresholds: z.array(z.number().min(0.5).max(1)),
    /** Under the other rules, where the positive class's probability is cut. */
    cutOff: z.number().gt(0).lt(1).nullable().default(null),
    targetsMet: z.boolean(),
  })
  .refine(
    ({ rule, thresholds, cutOff, byClass }) =>
      rule === 'guarded' ? cutOff === null && thresholds.length === byClass.length : cutOff !== null,
    'Its thresholds do not match its rule or its classes.',
  );

export type CallZone = z.infer<typeof callZoneSchema>;

/** The part of a report that its held-out cases are read with. */
export interface Validated {
  classes: string[];
  positive: string;
  patients: number;
}

export function rate(count: number, total: number): Rate {
  if (total === 0) return { value: null, interval: [0, 1] };
  return { value: count / total, interval: wilsonInterval(count, total) };
}

function complement({ value, interval: [low, high] }: Rate): Rate {
  return { value: value === null ? null : 1 - value, interval: [1 - high, 1 - low] };
}

export function callOfCase(
  { familiar, probabilities, undisturbed = probabilities }: Omit<HeldOutCase, 'repeat' | 'fold' | 'truth'>,
  caller: Caller,
): number | null {
  const call = callOf(probabilities, caller);
  return familiar && call === callOf(undisturbed, caller) ? call : null;
}

/** What these very thresholds make of the cases. Intervals count patients, so that repeats do not narrow them. */
export function callFigures(cases: HeldOutCase[], caller: Caller & Validated): CallFigures {
  const { classes, patients } = caller;
  const { rule } = caller.calls;
  const positive = classes.indexOf(caller.positive);
  const judged = cases.map((held) => ({ ...held, forced: argmax(held.probabilities), call: callOfCase(held, caller) }));
  type Judged = (typeof judged)[number];
  const copies = cases.length / patients;
  const share = (among: Judged[], test: (held: Judged) => boolean): Rate =>
    rate(among.filter(test).length / copies, among.length / copies);
  const familiar = judged.filter((held) => held.familiar);
  const called = judged.filter(({ call }) => call !== null);
  // Not to be ruled out is to screen positive, and not to be ruled in is to screen negative.
  const counted = rule === 'guarded' ? called : familiar;
  const sideOf = ({ call }: Judged): number | null => call ?? (rule === 'rule-out' ? positive : null);
  const repeats = new Set(cases.map(({ repeat }) => repeat)).size;
  return {
    callRate: share(judged, ({ call }) => call !== null),
    errorAmongCalls: share(called, ({ truth, call }) => call !== truth),
    forcedError: share(familiar, ({ truth, forced }) => forced !== truth),
    byClass: classes.map((_, k) => ({
      sensitivity: share(
        counted.filter(({ truth }) => truth === k),
        (held) => sideOf(held) === k,
      ),
      specificity: share(
        counted.filter(({ truth }) => truth !== k),
        (held) => sideOf(held) !== k,
      ),
    })),
    table: classes.map((_, k) => {
      const members = judged.filter(({ truth }) => truth === k);
      const count = (test: (held: Judged) => boolean): number => sum(members, (held) => Number(test(held))) / repeats;
      return {
        called: range(classes.length).map((given) => count(({ call }) => call === given)),
        indeterminate: count((held) => held.familiar && held.call === null),
        unfamiliar: count((held) => !held.familiar),
      };
    }),
  };
}

export interface Aim {
  name: string;
  found: Rate;
  target: number;
}

/** Each figure that the rule has a target for. */
export function aimsOf(
  figures: CallFigures,
  { classes, positive, calls }: Omit<Validated, 'patients'> & { calls: Pick<CallZone, 'rule' | 'targets'> },
): Aim[] {
  const { rule, targets } = calls;
  const own = figures.byClass[classes.indexOf(positive)];
  const aims: Aim[] = TARGETS_OF[rule].map((name) => ({ name, found: own[name], target: targets[name] }));
  if (rule !== 'guarded' || classes.length === 2) return aims;
  const target = Math.min(targets.sensitivity, targets.specificity);
  return [...aims, { name: 'accuracy among calls', found: complement(figures.errorAmongCalls), target }];
}

export const slackOf = (target: number): number => Math.min(0.1, 1 - target);

export function comesClose({ found: { value, interval }, target }: Aim): boolean {
  return value !== null && interval[1] >= target && value >= target - slackOf(target) / 2 - 1e-9;
}

/**
 * The thresholds aim at the target itself, so a held-out figure falls a little short of it half of the time. It must come
 * close, and rest on enough calls to rule out a much worse one: for a target of 0.9, at least 0.85 and surely 0.7.
 */
export function isSupported(aim: Aim): boolean {
  return comesClose(aim) && aim.found.interval[0] >= aim.target - 2 * slackOf(aim.target);
}

type Settings = Pick<CallZone, 'rule' | 'targets' | 'thresholds' | 'cutOff'>;

/** The held-out figures of thresholds that are already set. */
export function judgeCallZone(cases: HeldOutCase[], validated: Validated, calls: Settings): CallZone {
  const caller = { ...validated, calls };
  const figures = callFigures(cases, caller);
  const callsEnough = figures.table.some(
    ({ called, indeterminate }) => sum(called) / (sum(called) + indeterminate) >= LEAST_SHARE_CALLED,
  );
  const targetsMet = callsEnough && aimsOf(figures, caller).every(isSupported);
  return { ...calls, ...figures, targetsMet };
}

export function fitCallZone(cases: HeldOutCase[], validated: Validated, point: OperatingPoint): CallZone {
  const { classes, positive, patients } = validated;
  const { rule, targets } = point;
  const evidence = weighEvidence(cases, classes.indexOf(positive), cases.length / patients);
  const cutOff = {
    guarded: () => null,
    'rule-out': () => ruleOutCut(evidence, targets.sensitivity),
    'rule-in': () => ruleInCut(evidence, targets.specificity),
    'cut-off': () => point.cutOff,
  }[rule]();
  const thresholds = rule === 'guarded' ? guardedThresholds(evidence, targets) : [];
  return judgeCallZone(cases, validated, { rule, targets, thresholds, cutOff });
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
