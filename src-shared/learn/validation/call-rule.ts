import { z } from 'zod';
import { Refusal } from '../../refusal.ts';
import { argmax } from '../rows.ts';

/**
 * `guarded` calls any class that is probable enough. The others cut the positive class's probability in two: `rule-out`
 * calls only below the cut, `rule-in` only above it, and `cut-off` on both sides.
 */
export const CALL_RULES = ['guarded', 'rule-out', 'rule-in', 'cut-off'] as const;
export type CallRule = (typeof CALL_RULES)[number];

export const TARGET_RANGE = [0.5, 0.999] as const;
export const CUT_OFF_RANGE = [0.01, 0.99] as const;

function between([low, high]: readonly [number, number], name: string): z.ZodNumber {
  const error = `The ${name} must be from ${low} to ${high}.`;
  return z.number({ error }).min(low, error).max(high, error);
}

export const targetsSchema = z.object({
  sensitivity: between(TARGET_RANGE, 'target sensitivity').default(0.9),
  specificity: between(TARGET_RANGE, 'target specificity').default(0.9),
});

export type Targets = z.infer<typeof targetsSchema>;

/** What the manager asks for. Each rule reads only its own settings. */
export const operatingPointSchema = z.object({
  rule: z.enum(CALL_RULES).default('guarded'),
  targets: targetsSchema.prefault({}),
  cutOff: between(CUT_OFF_RANGE, 'cut-off').default(0.5),
});

export type OperatingPoint = z.infer<typeof operatingPointSchema>;
export type OperatingPointInput = z.input<typeof operatingPointSchema>;

export const TARGETS_OF: Record<CallRule, (keyof Targets)[]> = {
  guarded: ['sensitivity', 'specificity'],
  'rule-out': ['sensitivity'],
  'rule-in': ['specificity'],
  'cut-off': [],
};

export function parseOperatingPoint(input: OperatingPointInput = {}): OperatingPoint {
  const parsed = operatingPointSchema.safeParse(input);
  if (parsed.success) return parsed.data;
  throw new Refusal(parsed.error.issues[0].message);
}

/** The part of a model's report that turns probabilities into a call. */
export interface Caller {
  classes: string[];
  positive: string;
  calls: { rule: CallRule; thresholds: number[]; cutOff: number | null };
}

/** Whether any sample at all could be given this call. */
export function canCall(rule: CallRule, isPositive: boolean): boolean {
  return rule !== (isPositive ? 'rule-out' : 'rule-in');
}

/** The class that a sample leans to, whether or not it is called. */
export function leaningOf(probabilities: number[], { classes, positive, calls: { cutOff } }: Caller): number {
  if (cutOff === null) return argmax(probabilities);
  const sought = classes.indexOf(positive);
  return probabilities[sought] >= cutOff ? sought : argmax(probabilities.with(sought, -1));
}

export function callOf(probabilities: number[], caller: Caller): number | null {
  const { rule, thresholds } = caller.calls;
  const k = leaningOf(probabilities, caller);
  const isCalled =
    rule === 'guarded' ? probabilities[k] >= thresholds[k] : canCall(rule, caller.classes[k] === caller.positive);
  return isCalled ? k : null;
}
