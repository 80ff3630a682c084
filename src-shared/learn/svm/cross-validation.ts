import { least, range, sum } from 'd3-array';
import { padded, type Scratch } from '../kernels/wasm.ts';
import { classSizes, type Matrix } from '../rows.ts';
import { binaryProblem, classScores, type Contrast } from './contrasts.ts';
import { fillKernel, pairTable, type Kernel } from './kernel.ts';
import { Solver } from './solver.ts';

/** Rows that share one kernel matrix, and the groups of them that are held out in turn. */
export interface TuningSet {
  values: Matrix;
  labels: Int32Array;
  /** Rows from here on are never trained on: they are the one held group of a fold that has features of its own. */
  trainingCount: number;
  groups: number[][];
}

export interface TuningDesign {
  classCount: number;
  contrasts: Contrast[];
  balanced: boolean;
  kernelType: Kernel['type'];
}

export interface Trial {
  /** The error rate, plus less than one row's worth for narrow margins, which breaks ties. */
  loss: number;
  accuracy: number;
  /** The held-out class scores, beside their labels. */
  scores: Matrix;
  labels: number[];
}

/** The trial of one setting, or null as soon as its loss is certain to exceed `ceiling`. */
export type CrossValidation = (kernel: Kernel, cost: number, ceiling: number) => Trial | null;

function margin(scores: Float64Array, label: number): number {
  let rival = -Infinity;
  for (let k = 0; k < scores.length; k++) if (k !== label && scores[k] > rival) rival = scores[k];
  return scores[label] - rival;
}

/** Keeps a solver's solutions, and starts each new setting from the nearest. */
function warmStarted(solver: Solver): (cost: number, gamma: number) => void {
  const solved: { coefficients: Float64Array; cost: number; at: [number, number] }[] = [];
  return (cost, gamma) => {
    const at: [number, number] = [Math.log(cost), Math.log(gamma)];
    solver.solve(
      cost,
      least(solved, (earlier) => (earlier.at[0] - at[0]) ** 2 + 4 * (earlier.at[1] - at[1]) ** 2),
    );
    solved.push({ coefficients: solver.coefficients.slice(), cost, at });
  };
}

/** Prepares to try many settings on the same rows. The result is valid as long as `scratch` is. */
export function crossValidation(scratch: Scratch, sets: TuningSet[], design: TuningDesign): CrossValidation {
  const { classCount, contrasts, balanced } = design;
  const heldLabels = sets.flatMap(({ groups, labels }) => groups.flat().map((row) => labels[row]));
  const sizes = classSizes(heldLabels, classCount);
  const weights = sizes.map((size) => (balanced ? 1 / (classCount * size) : 1 / heldLabels.length));
  const tieBreak = 0.5 * Math.min(...weights);
  const lossOf = (scores: Float64Array, label: number): number => {
    const lead = margin(scores, label);
    return weights[label] * ((lead > 0 ? 0 : 1) + tieBreak * Math.min(1, Math.max(0, (1 - lead) / 2)));
  };

  // Every set writes its kernel to the same place, which therefore stays in the cache.
  const matrix = scratch.f32(Math.max(...sets.map(({ labels }) => padded(labels.length))) ** 2);
  const prepared = sets.map((set) => {
    const solvers = contrasts.map(
      (contrast) => new Solver(scratch, matrix, binaryProblem(set.labels, contrast, balanced, set.trainingCount)),
    );
    const table = pairTable(scratch, design.kernelType, set.values);
    return { ...set, table, solvers, starts: solvers.map(warmStarted), pastLosses: set.groups.map(() => 0) };
  });

  return (kernel, cost, ceiling) => {
    const trial: Trial = { loss: 0, accuracy: 0, scores: [], labels: [] };
    for (const { table, solvers, starts, labels, groups, pastLosses } of prepared) {
      fillKernel(scratch, kernel, table, matrix);
      for (const start of starts) start(cost, kernel.gamma);

      // Leaving a single row out can only narrow its margin, so its loss in the full fit is a floor on the true one.
      const biases = solvers.map((solver) => solver.bias());
      const floors = groups.map(([row, ...others]) => {
        if (others.length > 0) return 0;
        const decisions = solvers.map((solver, machine) => solver.decision(row, biases[machine]));
        return lossOf(classScores(contrasts, decisions, classCount), labels[row]);
      });
      trial.loss += sum(floors);

      // The groups that have cost most so far go first, so that a poor setting is found out early.
      for (const group of range(groups.length).sort((a, b) => pastLosses[b] - pastLosses[a])) {
        if (trial.loss > ceiling) return null;
        const decisions = solvers.map((solver) => solver.decisionsWithout(groups[group]));
        let loss = 0;
        groups[group].forEach((row, position) => {
          const scores = classScores(
            contrasts,
            decisions.map((machine) => machine[position]),
            classCount,
          );
          loss += lossOf(scores, labels[row]);
          if (margin(scores, labels[row]) > 0) trial.accuracy += weights[labels[row]];
          trial.scores.push(scores);
          trial.labels.push(labels[row]);
        });
        trial.loss += loss - floors[group];
        pastLosses[group] = (pastLosses[group] + loss) / 2;
      }
      if (trial.loss > ceiling) return null;
    }
    return trial;
  };
}
