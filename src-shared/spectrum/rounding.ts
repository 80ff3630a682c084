/** The step to which a file rounded its values, for each decade from 10^LOWEST_DECADE upwards. */
export type Rounding = Float64Array;

const LOWEST_DECADE = -20;
const DECADES = 40;
const DECADE_STARTS = Float64Array.from({ length: DECADES + 1 }, (_, i) => Number(`1e${i + LOWEST_DECADE}`));

/** Neighbouring values are mostly in one decade, so the search starts from the last. */
function decadeOf(size: number, guess: number): number {
  let decade = guess;
  while (decade > 0 && size < DECADE_STARTS[decade]) decade--;
  while (decade < DECADES - 1 && size >= DECADE_STARTS[decade + 1]) decade++;
  return decade;
}

/**
 * Finds the rounding from the values and not from their text, so that it survives a spreadsheet that drops trailing
 * zeros and an export that adds some. Going by decade covers both fixed decimals and significant digits.
 */
export function findRounding(values: Float64Array): Rounding {
  const steps = DECADE_STARTS.slice(0, DECADES);
  const isSeen = new Uint8Array(DECADES);
  let decade = -LOWEST_DECADE;
  let [smallest, largest] = [Infinity, 0];
  for (let i = 0; i < values.length; i++) {
    const size = Math.abs(values[i]);
    if (!(size >= DECADE_STARTS[0] && size < DECADE_STARTS[DECADES])) continue;
    decade = decadeOf(size, decade);
    isSeen[decade] = 1;
    if (size < smallest) smallest = size;
    if (size > largest) largest = size;
    let step = steps[decade];
    while (Math.fround(Math.floor(size / step + 0.5) * step) !== Math.fround(size) && step > size * 1e-9) step /= 10;
    steps[decade] = step;
  }
  // A decade with few values can look coarse by chance. No writer gives larger values fewer digits, or smaller values
  // fewer decimals.
  for (let i = 0; i < DECADES; i++) if (!isSeen[i]) steps[i] = Infinity;
  for (let i = 1; i < DECADES; i++) steps[i] = Math.min(steps[i], steps[i - 1] * 10);
  for (let i = DECADES - 2; i >= 0; i--) steps[i] = Math.min(steps[i], steps[i + 1]);
  // A flat line at 100 is not rounded to hundreds, and must not pass for every spectrum between 50 and 150.
  const coarsest = Math.max((largest - smallest) / 20, 1e-4 * Math.max(1, largest));
  return steps.map((step) => (step === Infinity ? 0 : Math.min(step, coarsest)));
}

export function stepAt(rounding: Rounding, value: number): number {
  return rounding[decadeOf(Math.abs(value), -LOWEST_DECADE)];
}
