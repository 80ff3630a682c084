/** airPLS works on this many spectra at once, point by point, so that one's divisions overlap with another's. */
const LANE_BYTES = 8 * 8;

function times(a: v128, b: v128): v128 {
  return f64x2.mul(a, b);
}

function square(a: v128): v128 {
  return f64x2.mul(a, a);
}

/**
 * Replaces each residual by its point's weight: exp(rate x residual) below the baseline, taken as the 64th power of a
 * short series, which is exact to rounding up to an exponent of about 1 and close up to the largest, 50.
 */
function weigh(points: usize, bands: usize, residuals: usize, rates: usize): void {
  const zero = f64x2.splat(0);
  const one = f64x2.splat(1);
  for (let lane: usize = 0; lane < <usize>LANE_BYTES; lane += 16) {
    const c1 = times(v128.load(rates + lane), f64x2.splat(1.0 / 64));
    const c2 = times(c1, times(c1, f64x2.splat(1.0 / 2)));
    const c3 = times(c2, times(c1, f64x2.splat(1.0 / 3)));
    const c4 = times(c3, times(c1, f64x2.splat(1.0 / 4)));
    const c5 = times(c4, times(c1, f64x2.splat(1.0 / 5)));
    for (let i: usize = 0; i < points; i++) {
      const at = residuals + i * LANE_BYTES + lane;
      const residual = v128.load(at);
      let sum = f64x2.add(c4, times(residual, c5));
      sum = f64x2.add(c3, times(residual, sum));
      sum = f64x2.add(c2, times(residual, sum));
      sum = f64x2.add(c1, times(residual, sum));
      sum = f64x2.add(one, times(residual, sum));
      sum = square(square(square(square(square(square(sum))))));
      v128.store(at, v128.bitselect(sum, v128.load64_splat(bands + i * 32, 88), f64x2.lt(residual, zero)));
    }
  }
}

/**
 * One round of airPLS: weighs each point by its residual, solves (diag(w) + penalty) z = w∘y by a banded LDLᵀ
 * factorisation, and overwrites the residuals with y - z.
 * - `bands`: for each point, and two of zeros before them, the penalty's three diagonals and the weight above the baseline.
 * - `y`, `residuals`: the lanes of each point side by side. `work`: three such rows a point, and two points of zeros at each end.
 * - `tallies`: three rows of lanes. In, the rate in exp(rate x residual); out, the sum and count of negative residuals.
 */
export function airplsRound(
  points: usize,
  bands: usize,
  y: usize,
  residuals: usize,
  work: usize,
  tallies: usize,
): void {
  const zero = f64x2.splat(0);
  const one = f64x2.splat(1);
  // A point's rows in `work`: its coupling to the next point before division, its inverse pivot, and its solution.
  const STEP = 3 * LANE_BYTES;
  weigh(points, bands, residuals, tallies);
  for (let i: usize = 0; i < points; i++) {
    const band = bands + i * 32;
    const reachBefore = v128.load64_splat(band, 16);
    const reachLast = v128.load64_splat(band, 48);
    const main = v128.load64_splat(band, 64);
    const first = v128.load64_splat(band, 72);
    for (let lane: usize = 0; lane < <usize>LANE_BYTES; lane += 16) {
      const at = i * LANE_BYTES + lane;
      const own = work + i * STEP + lane;
      const weight = v128.load(residuals + at);
      const coupling = v128.load(own, STEP);
      const near = times(coupling, v128.load(own, STEP + LANE_BYTES));
      const far = times(reachBefore, v128.load(own, LANE_BYTES));
      const pivot = f64x2.sub(f64x2.sub(f64x2.add(main, weight), times(far, reachBefore)), times(near, coupling));
      const side = f64x2.sub(times(weight, v128.load(y + at)), times(far, v128.load(own, 2 * LANE_BYTES)));
      v128.store(own, f64x2.sub(first, times(near, reachLast)), 2 * STEP);
      v128.store(own, f64x2.div(one, pivot), 2 * STEP + LANE_BYTES);
      v128.store(own, f64x2.sub(side, times(near, v128.load(own, STEP + 2 * LANE_BYTES))), 2 * STEP + 2 * LANE_BYTES);
    }
  }
  memory.fill(tallies + LANE_BYTES, 0, 2 * LANE_BYTES);
  for (let i = points; i-- > 0;) {
    const reach = v128.load64_splat(bands + i * 32, 80);
    for (let lane: usize = 0; lane < <usize>LANE_BYTES; lane += 16) {
      const at = i * LANE_BYTES + lane;
      const own = work + (i + 2) * STEP + lane;
      const rest = f64x2.sub(v128.load(own, 2 * LANE_BYTES), times(reach, v128.load(own, 2 * STEP + 2 * LANE_BYTES)));
      const next = times(v128.load(own), v128.load(own, STEP + 2 * LANE_BYTES));
      const baseline = times(f64x2.sub(rest, next), v128.load(own, LANE_BYTES));
      const residual = f64x2.sub(v128.load(y + at), baseline);
      const tally = tallies + lane;
      v128.store(own, baseline, 2 * LANE_BYTES);
      v128.store(residuals + at, residual);
      v128.store(tally, f64x2.add(v128.load(tally, LANE_BYTES), f64x2.pmin(residual, zero)), LANE_BYTES);
      v128.store(
        tally,
        f64x2.add(v128.load(tally, 2 * LANE_BYTES), v128.and(one, f64x2.lt(residual, zero))),
        2 * LANE_BYTES,
      );
    }
  }
}
