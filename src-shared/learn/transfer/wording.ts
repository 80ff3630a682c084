import { decimalsFor } from '../quantity/report.ts';
import { percent } from '../validation/report.ts';
import type { Transfer } from './summary.ts';

/** An RMSE, to a figure more than a value is given with. */
export const errorInWords = (rmse: number, unit: string): string =>
  `${rmse.toFixed(decimalsFor(rmse) + 1)} ${unit}`.trim();

/** What a transfer found, in sentences: its figures, its verdict, and why it is not good enough. `unit` is a quantity's. */
export function describeTransfer(transfer: Transfer, unit = ''): string[] {
  const { standards, figure, expected, onFirstInstrument, isGoodEnough, reasons } = transfer;
  const right = standards.filter(({ reference, predicted }) => reference === predicted).length;
  return [
    `Moved to another instrument with ${standards.length} standards, each left out in turn.`,
    figure === 'rmse'
      ? `Expected RMSE: ${errorInWords(expected, unit)}. On the first instrument: ${errorInWords(onFirstInstrument, unit)}.`
      : `Expected balanced accuracy: ${percent(expected)}. On the first instrument: ${percent(onFirstInstrument)}. Standards in the right class: ${right} of ${standards.length}.`,
    isGoodEnough ? 'The transfer is good enough.' : 'The transfer is not good enough.',
    ...reasons,
  ];
}
