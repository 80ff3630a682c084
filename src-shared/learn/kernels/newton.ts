import type { Matrix } from '../rows.ts';
import { cholesky, solveCholesky } from './cholesky.ts';

/** Only the lower triangle of the Hessian is read. */
type Objective = (parameters: number[]) => { loss: number; gradient: Float64Array; hessian: Matrix };

/** Newton's method for a convex loss, halving any step that would raise it. */
export function minimise(start: number[], evaluate: Objective): number[] {
  let parameters = start;
  let present = evaluate(parameters);
  for (let round = 0, stride = 1; round < 100 && stride > 1e-6; round++) {
    const [step] = solveCholesky(cholesky(present.hessian, 1e-9), [present.gradient]);
    if (step.every((change) => Math.abs(change) < 1e-6)) break;
    const proposal = parameters.map((value, index) => value - stride * step[index]);
    const next = evaluate(proposal);
    if (next.loss <= present.loss) [parameters, present, stride] = [proposal, next, 1];
    else stride /= 2;
  }
  return parameters;
}
