import { maxIndex, range, sum } from 'd3-array';
import { describe, expect, it } from 'vitest';
import { DISTURBANCES } from '../../src-shared/learn/disturbances/disturbances.ts';

const axisOf = (low, high, step) => Float64Array.from(range(low, high + step / 2, step));
const band = (axis, centre, width) => axis.map((x) => Math.exp(-4 * Math.LN2 * ((x - centre) / width) ** 2));
const apply = (key, ...rest) => DISTURBANCES.find((each) => each.key === key).apply(...rest);
const centreOf = (axis, y) => sum(y, (value, i) => value * axis[i]) / sum(y);
const widthOf = (axis, y) =>
  Math.sqrt((8 * Math.LN2 * sum(y, (value, i) => value * (axis[i] - centreOf(axis, y)) ** 2)) / sum(y));

describe('the disturbances of a day', () => {
  const axis = axisOf(600, 2400, 2);

  it.each(DISTURBANCES)('$key does nothing at 0, something at its size, and spares its input', (each) => {
    const y = band(axis, 1000, 12);
    expect(each.apply(axis, y, 0)).toEqual(y);
    expect(each.apply(axis, y, each.ordinary.ftir)).not.toEqual(y);
    expect(y).toEqual(band(axis, 1000, 12));
  });

  it.each([
    ['shift', 1.3],
    ['stretch', 0.65],
    ['bend', -0.1625],
  ])('%s moves a band three quarters up the range, and leaves its width', (key, expected) => {
    const moved = apply(key, axis, band(axis, 1950, 12), 1.3);
    expect(centreOf(axis, moved) - 1950).toBeCloseTo(expected, 2);
    expect(widthOf(axis, moved)).toBeCloseTo(12, 1);
  });

  it.each([2, 5, 9, -5])('adds a width of %d in quadrature, also below the step', (width) => {
    const widened = apply('width', axis, band(axis, 1000, 12), width);
    expect(widthOf(axis, widened)).toBeCloseTo(Math.sqrt(144 + width * Math.abs(width)), 1);
  });

  it("adds the edge of water's libration band on 800 to 1300", () => {
    const narrow = axisOf(800, 1300, 2);
    const film = band(narrow, 1080, 80);
    expect(maxIndex(apply('water', narrow, film, 5), (value, i) => value - film[i])).toBe(0);
  });
});
