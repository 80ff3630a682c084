import type { Spectrum } from '../spectrum/spectrum.ts';

/** A window of a detector has far more points than this, so more seams are rounding or several spectra in one column. */
const POINTS_FOR_A_SEAM = 10;
/** A step this many times its neighbour is a mistyped x. */
const JUMP = 3;

function nextTurn(x: Float64Array, from: number, direction: number): number {
  let i = from;
  while (i < x.length && (x[i] - x[i - 1]) * direction > 0) i++;
  return i;
}

/**
 * A scan that is stitched from several windows repeats an x, or steps back a little, where one window meets the next.
 * Gives the first point at which the axis turns in any other way, or -1.
 */
export function firstDisorder(x: Float64Array): number {
  const direction = Math.sign(x[x.length - 1] - x[0]);
  const step = (i: number): number => (x[i] - x[i - 1]) * direction;
  const seams: number[] = [];
  for (let i = nextTurn(x, 1, direction); i < x.length; i = nextTurn(x, i + 1, direction)) seams.push(i);
  if (seams.length * POINTS_FOR_A_SEAM > x.length) return seams[0];
  const isSeam = (at: number, index: number): boolean => {
    if (step(at) === 0) return true;
    const [start, end] = [seams[index - 1] ?? 0, (seams[index + 1] ?? x.length) - 1];
    const shorterWindow = Math.min(Math.abs(x[at - 1] - x[start]), Math.abs(x[end] - x[at]));
    const isRegular = step(at - 1) < JUMP * step(at - 2) && step(at + 1) < JUMP * step(at + 2);
    return isRegular && -step(at) < 0.75 * shorterWindow;
  };
  return seams.find((at, index) => !isSeam(at, index)) ?? -1;
}

/** On an axis that rises but for its seams, the lower window keeps what two windows share. No value is made up. */
export function withoutOverlaps({ x, y }: Spectrum): Spectrum {
  if (nextTurn(x, 1, 1) === x.length) return { x, y };
  const kept = [0];
  for (let i = 1; i < x.length; i++) if (x[i] > x[kept[kept.length - 1]]) kept.push(i);
  return { x: Float64Array.from(kept, (i) => x[i]), y: Float64Array.from(kept, (i) => y[i]) };
}
