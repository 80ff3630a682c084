import { z } from 'zod';
import type { MachineFit } from './machines.ts';

/** Our final machines beside LIBSVM's refit of them, on their training rows. */
export const svmCheckSchema = z.object({
  machines: z.int(),
  /** In decision values, where the margin is 1. Null if LIBSVM could not finish. */
  largestDifference: z.number().nullable(),
  agrees: z.boolean(),
});

export type SvmCheck = z.infer<typeof svmCheckSchema>;

/** Both solvers stop short of the optimum, and with a large cost their decisions can end a few hundredths apart. */
const TOLERANCE = 0.05;

export function compareWithLibsvm(machines: MachineFit[], theirs: number[][] | null): SvmCheck {
  if (!theirs) return { machines: machines.length, largestDifference: null, agrees: false };
  const largest = machines
    .flatMap(({ decisions }, machine) =>
      decisions.map((ours, row) => Math.abs(ours - theirs[machine][row]) / Math.max(1, Math.abs(ours))),
    )
    .reduce((a, b) => Math.max(a, b));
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
    `The final support vector machine differs from LIBSVM's by up to ${check.largestDifference.toFixed(2)} margins. Try a lower C or scaled features.`,
  ];
}
