import { type CallFigures, predictiveValues, type Rate } from './call-zone.ts';

/**
 * Predictive values, each with the range that it takes when sensitivity and specificity are both at one end of their
 * intervals. Without it, a few calls with no false positive among them would read as certainty.
 */
export function predictiveRanges(
  { sensitivity, specificity }: CallFigures['byClass'][number],
  prevalence: number,
): { positive: Rate; negative: Rate } {
  const usual = predictiveValues({ sensitivity, specificity }, prevalence);
  const [worst, best] = [0, 1].map((end) => {
    const atEnd = ({ interval }: Rate): Rate => ({ value: interval[end], interval });
    return predictiveValues({ sensitivity: atEnd(sensitivity), specificity: atEnd(specificity) }, prevalence);
  });
  const ranged = (call: keyof typeof usual): Rate => ({
    value: usual[call],
    interval: [worst[call] ?? 0, best[call] ?? 1],
  });
  return { positive: ranged('positive'), negative: ranged('negative') };
}
