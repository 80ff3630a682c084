import { inRegister } from './constants';

/**
 * out = exp(-gamma * distance) - 1, for `bytes` of f32. An SVM's coefficients sum to zero, so the 1 changes no decision,
 * and without it a wide kernel keeps its digits.
 */
export function radialKernel(distances: usize, out: usize, bytes: usize, gamma: f32): void {
  const factor = f32x4.splat(-gamma * <f32>Math.LOG2E);
  // Adding 1.5 * 2^23 rounds to a whole number and leaves it in the low bits; 127 is the bias of an exponent.
  const rounder = inRegister(12582912 + 127, gamma);
  const floor = inRegister(-60, gamma);
  const one = inRegister(1, gamma);
  // The series of 2^r - 1 is (r ln 2)^k / k!, which six terms carry to single precision for |r| <= 1/2.
  const c1 = inRegister(0.69314718056, gamma);
  const c2 = inRegister(0.24022650696, gamma);
  const c3 = inRegister(0.05550410866, gamma);
  const c4 = inRegister(0.00961812911, gamma);
  const c5 = inRegister(0.00133335581, gamma);
  const c6 = inRegister(0.0001540353, gamma);
  for (let at: usize = 0; at < bytes; at += 16) {
    const power = f32x4.pmax(f32x4.mul(v128.load(distances + at), factor), floor);
    const rounded = f32x4.add(power, rounder);
    const r = f32x4.sub(power, f32x4.sub(rounded, rounder));
    const whole = i32x4.shl(rounded, 23);
    let series = f32x4.add(c5, f32x4.mul(r, c6));
    series = f32x4.add(c4, f32x4.mul(r, series));
    series = f32x4.add(c3, f32x4.mul(r, series));
    series = f32x4.add(c2, f32x4.mul(r, series));
    series = f32x4.mul(r, f32x4.add(c1, f32x4.mul(r, series)));
    v128.store(out + at, f32x4.add(f32x4.mul(whole, series), f32x4.sub(whole, one)));
  }
}

/** out (f64) = K β, from the rows of the f32 kernel whose coefficient is not zero. */
export function kernelSums(kernel: usize, size: usize, coefficients: usize, out: usize): void {
  memory.fill(out, 0, size * 8);
  for (let row: usize = 0; row < size; row++) {
    const coefficient = load<f64>(coefficients + row * 8);
    if (coefficient === 0) continue;
    const weight = f64x2.splat(coefficient);
    const start = kernel + row * size * 4;
    for (let at: usize = 0; at < size * 4; at += 8) {
      const entries = f64x2.promote_low_f32x4(v128.load64_zero(start + at));
      v128.store(out + 2 * at, f64x2.add(v128.load(out + 2 * at), f64x2.mul(weight, entries)));
    }
  }
}
