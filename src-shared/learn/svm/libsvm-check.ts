import { z } from 'zod';
import type { MachineFit } from './machines.ts';

/** Our final machines beside LIBSVM's refit of them, on their training rows. */
export const svmCheckSchema = z.object({
  machines: z.int(),
  /** In decision values, where the margin, or a quantity's standard deviation, is 1. Null if LIBSVM could not finish. */
  largestDifference: z.number().nullable(),
  agrees: z.boolean(),
});

export type SvmCheck = z.infer<typeof svmCheckSchema>;

/** Both solvers stop short of the optimum, and with a large cost their decisions can end a few hundredths apart. */
const TOLERANCE = 0.05;

function largestDifference({ decisions: ours, epsilon }: MachineFit, theirs: number[]): number {
  // With no row on a margin, any bias within a range is as good as another.
  const isPinned = epsilon !== undefined || ours.some((decision) => Math.abs(Math.abs(decision) - 1) < 0.01);
  const shift = isPinned ? 0 : ours[0] - theirs[0];
  return ours.reduce(
    (most, decision, row) => Math.max(most, Math.abs(decision - shift - theirs[row]) / Math.max(1, Math.abs(decision))),
    0,
  );
}

export function compareWithLibsvm(machines: MachineFit[], theirs: number[][] | null): SvmCheck {
  if (!theirs) return { machines: machines.length, largestDifference: null, agrees: false };
  const largest = Math.max(...machines.map((fit, machine) => largestDifference(fit, theirs[machine])));
  return {
    machines: machines.length,
    largestDifference: Number.isFinite(largest) ? largest : null,
    agrees: largest <= TOLERANCE,
  };
}

export function svmCheckWarnings(check: SvmCheck | null): string[] {
  if (!check || check.agrees) return [];
  if (check.largestDifference === null)
    return ['LIBSVM could not repeat the final support vector machine, so it has not been cross-checked.'];
  return [
    `The final support vector machine differs from LIBSVM's by up to ${check.largestDifference.toFixed(2)} in its decision values. Try a lower C or scaled features.`,
  ];
}
