/** More than half of the target. */
export function defaultMinimum(target: number): number {
  return Math.floor(target / 2) + 1;
}
