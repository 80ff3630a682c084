import type { Random } from '../../random.ts';
import { randomPoint, type Box, type Leaders, type Objective, type Point } from './search.ts';

const LEADERS = 3;

/**
 * The grey wolf optimiser (Mirjalili, Mirjalili and Lewis 2014). Its steps grow with distance from the origin, which is
 * why the box is centred there. Unlike the reference routine it demotes a displaced leader. Only the three leaders steer
 * the pack, so a wolf is abandoned as soon as it cannot beat the third, and the hunt is the same as if it were not.
 */
export function greyWolf(objective: Objective, box: Box, wolves: number, iterations: number, random: Random): Leaders {
  let pack = Array.from({ length: wolves }, () => randomPoint(box, random));
  const leaders: { point: Point; loss: number }[] = [];
  return Array.from({ length: iterations }, (_, iteration) => {
    for (const point of pack) {
      leaders.push({ point, loss: objective(point, leaders.at(LEADERS - 1)?.loss ?? Infinity) });
      leaders.sort((a, b) => a.loss - b.loss).splice(LEADERS);
    }
    const reach = 2 * (1 - iteration / iterations);
    const move = (wolf: Point, side: 0 | 1): number => {
      let total = 0;
      for (const { point } of leaders) {
        total += point[side] - reach * (2 * random() - 1) * Math.abs(2 * random() * point[side] - wolf[side]);
      }
      return Math.max(-box[side], Math.min(box[side], total / leaders.length));
    };
    pack = pack.map((wolf) => [move(wolf, 0), move(wolf, 1)]);
    return leaders[0].point;
  });
}
