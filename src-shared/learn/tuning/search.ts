import { cross, range } from 'd3-array';
import type { Random } from '../../random.ts';

export type Point = [number, number];

/** The search runs from minus to plus these half-widths. */
export type Box = [number, number];

/** The loss at a point. It may give up and return Infinity once the loss is certain to exceed `ceiling`. */
export type Objective = (point: Point, ceiling: number) => number;

/** The best point after each round, so that the last is the answer. */
export type Leaders = Point[];

export function randomPoint(box: Box, random: Random): Point {
  return [(2 * random() - 1) * box[0], (2 * random() - 1) * box[1]];
}

/** A side of no width gets one point. */
export function gridPoints(box: Box, pointsPerSide: number): Point[] {
  const [first, second] = box.map((half) =>
    half === 0 ? [0] : range(pointsPerSide).map((step) => half * ((2 * step) / (pointsPerSide - 1) - 1)),
  );
  return cross(first, second);
}

/** Grid search and random search. */
export function searchPoints(objective: Objective, points: Point[]): Leaders {
  let best = { point: points[0], loss: Infinity };
  return points.map((point) => {
    const loss = objective(point, best.loss);
    if (loss < best.loss) best = { point, loss };
    return best.point;
  });
}
