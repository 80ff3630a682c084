import { range } from 'd3-array';
import { z } from 'zod';
import type { Random } from '../../random.ts';
import { transpose } from '../kernels/dense.ts';
import { argmax, indicesWhere, type Matrix } from '../rows.ts';

/** Nodes in the order of a walk that goes left first, so a branch's left child is the next node. */
export const treeSchema = z
  .object({
    /** The variable that a branch tests, or -1 at a leaf. */
    variables: z.array(z.int().min(-1)).min(1),
    /** Larger values go right. */
    thresholds: z.array(z.number()),
    /** A branch's right child, or a leaf's class. */
    targets: z.array(z.int().nonnegative()),
  })
  .refine(({ variables, targets }) =>
    variables.every((variable, node) => variable < 0 || (targets[node] > node && targets[node] < variables.length)),
  );
export type Tree = z.infer<typeof treeSchema>;

export function classify({ variables, thresholds, targets }: Tree, y: Float64Array): number {
  let node = 0;
  while (variables[node] >= 0) node = y[variables[node]] > thresholds[node] ? targets[node] : node + 1;
  return targets[node];
}

/** Splits are sought among this many quantiles of each variable: one bit each of a 32-bit mask. */
const BINS = 32;

interface BinnedVariable {
  values: Float64Array;
  bins: Uint8Array;
}

export function binVariables(values: Matrix): BinnedVariable[] {
  return transpose(values).map((column) => {
    const sorted = column.toSorted();
    const edges = Float64Array.from({ length: BINS }, (_, bin) => sorted[Math.floor((bin * sorted.length) / BINS)]);
    const bins = new Uint8Array(column.length);
    for (let row = 0; row < column.length; row++) {
      let bin = 0;
      for (let stride = BINS / 2; stride >= 1; stride >>= 1) bin += stride * Number(column[row] > edges[bin + stride]);
      bins[row] = bin;
    }
    return { values: column, bins };
  });
}

export interface TreeData {
  variables: BinnedVariable[];
  labels: Int32Array;
  classCount: number;
  /** How many variables to try at each node. */
  tries: number;
}

/** Grows a tree by Gini impurity, until its leaves are pure, on the rows whose weight is not zero. */
export function growTree(
  { variables, labels, classCount, tries }: TreeData,
  weights: Float64Array,
  random: Random,
): Tree {
  const tree: Tree = { variables: [], thresholds: [], targets: [] };
  const rows = new Int32Array(indicesWhere(weights.length, (row) => weights[row] > 0));
  const order = new Int32Array(range(variables.length));
  const histogram = new Float64Array(BINS * classCount);
  const totals = new Float64Array(classCount);
  const left = new Float64Array(classCount);
  const best = { purity: 0, variable: -1, bin: 0 };

  /** Returns false if the variable does not vary in this node. */
  function tryVariable(variable: number, start: number, end: number): boolean {
    const { bins } = variables[variable];
    let occupied = 0;
    for (let at = start; at < end; at++) {
      const row = rows[at];
      histogram[bins[row] * classCount + labels[row]] += weights[row];
      occupied |= 1 << bins[row];
    }
    const varies = (occupied & (occupied - 1)) !== 0;
    for (let k = 0; k < classCount; k++) left[k] = 0;
    while (occupied !== 0) {
      const bin = 31 - Math.clz32(occupied & -occupied);
      occupied &= occupied - 1;
      let leftWeight = 0,
        leftSquares = 0,
        rightWeight = 0,
        rightSquares = 0;
      for (let k = 0; k < classCount; k++) {
        const weight = (left[k] += histogram[bin * classCount + k]);
        histogram[bin * classCount + k] = 0;
        leftWeight += weight;
        leftSquares += weight * weight;
        rightWeight += totals[k] - weight;
        rightSquares += (totals[k] - weight) ** 2;
      }
      const purity = leftSquares / leftWeight + rightSquares / rightWeight;
      if (occupied === 0 || purity <= best.purity) continue;
      best.purity = purity;
      best.variable = variable;
      best.bin = bin;
    }
    return varies;
  }

  function chooseSplit(start: number, end: number): void {
    totals.fill(0);
    for (let at = start; at < end; at++) totals[labels[rows[at]]] += weights[rows[at]];
    best.purity = 0;
    best.variable = -1;
    if (totals.reduce((present, total) => present + Number(total > 0), 0) < 2) return;
    for (let drawn = 0, tried = 0; drawn < order.length && tried < tries; drawn++) {
      const pick = drawn + Math.floor(random() * (order.length - drawn));
      const variable = order[pick];
      order[pick] = order[drawn];
      order[drawn] = variable;
      if (tryVariable(variable, start, end)) tried++;
    }
  }

  const pending = [{ start: 0, end: rows.length, rightOf: -1 }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { start, end, rightOf } = next;
    const node = tree.variables.length;
    if (rightOf >= 0) tree.targets[rightOf] = node;
    chooseSplit(start, end);
    tree.variables.push(best.variable);
    tree.targets.push(argmax(totals));
    tree.thresholds.push(0);
    if (best.variable < 0) continue;
    const { values, bins } = variables[best.variable];
    let [middle, highestLeft, lowestRight] = [start, -Infinity, Infinity];
    for (let at = start; at < end; at++) {
      const row = rows[at];
      if (bins[row] > best.bin) {
        lowestRight = Math.min(lowestRight, values[row]);
        continue;
      }
      highestLeft = Math.max(highestLeft, values[row]);
      rows[at] = rows[middle];
      rows[middle++] = row;
    }
    tree.thresholds[node] = (highestLeft + lowestRight) / 2;
    pending.push({ start: middle, end, rightOf: node }, { start, end: middle, rightOf: -1 });
  }
  return tree;
}
