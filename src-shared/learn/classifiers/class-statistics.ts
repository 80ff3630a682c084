import { zeros, columnMeans, type LabelledRows, type Matrix } from '../rows.ts';

type Labelled = Pick<LabelledRows, 'values' | 'labels' | 'classCount'>;

export function rowsByClass({ values, labels, classCount }: Labelled): Matrix[] {
  const members = Array.from({ length: classCount }, (): Matrix => []);
  values.forEach((row, index) => members[labels[index]].push(row));
  return members;
}

/** A class with no row, as a shuffled or very small training set may have, takes the overall mean. */
export function classMeans(rows: Labelled): Matrix {
  return rowsByClass(rows).map((members) => columnMeans(members.length > 0 ? members : rows.values));
}

/** Each row less its class's mean, times that class's weight. */
export function classResiduals({ values, labels }: Labelled, means: Matrix, weights?: number[]): Matrix {
  const residuals = zeros(values.length, values[0].length);
  residuals.forEach((residual, row) => {
    const [y, mean, weight] = [values[row], means[labels[row]], weights?.[labels[row]] ?? 1];
    for (let i = 0; i < y.length; i++) residual[i] = (y[i] - mean[i]) * weight;
  });
  return residuals;
}
