// libsvm-js ends its thread on any unhandled rejection and can fail silently after an error, so each check gets a new one.
import { createRequire } from 'node:module';
import { parentPort, workerData } from 'node:worker_threads';
import { dot } from '../../../src-shared/learn/kernels/dense.ts';
import { kernelFunction, pairValues } from '../../../src-shared/learn/svm/kernel.ts';
import type { MachineFit } from '../../../src-shared/learn/svm/machines.ts';

interface Libsvm {
  train(samples: ArrayLike<number>[], labels: number[]): void;
  getLabels(): number[];
  getSVIndices(): number[];
  serializeModel(): string;
  free(): void;
}

const KERNEL_CODES = { linear: '0', polynomial: '1', rbf: '2', sigmoid: '3' };
const EPSILON_SVR = '3';

const SVM = await (createRequire(import.meta.url)('libsvm-js/wasm') as Promise<new (options: object) => Libsvm>);

/** It gives no decision values, so they are worked out from the coefficients and bias in its model's text. */
function decisionsOf({ features, signs, weights, kernel, cost, targets, epsilon }: MachineFit): number[] {
  const taking = [...signs.keys()].filter((row) => signs[row] !== 0);
  const svm = new SVM({
    kernel: KERNEL_CODES[kernel.type],
    gamma: kernel.gamma,
    degree: kernel.degree,
    coef0: kernel.offset,
    cost,
    ...(targets
      ? { type: EPSILON_SVR, epsilon }
      : { weight: { 1: weights[signs.indexOf(1)], 0: weights[signs.indexOf(-1)] } }),
    quiet: true,
  });
  svm.train(
    taking.map((row) => features[row]),
    taking.map((row) => targets?.[row] ?? (signs[row] > 0 ? 1 : 0)),
  );
  const [header, vectors] = svm.serializeModel().split('\nSV\n');
  const rho = Number(/^rho (\S+)/m.exec(header)?.[1]);
  const coefficients = vectors.trim().split('\n').map(parseFloat);
  const support = svm.getSVIndices().map((index) => features[taking[index]]);
  // Its decisions are positive for whichever label it lists first.
  const direction = targets || svm.getLabels()[0] === 1 ? 1 : -1;
  svm.free();
  const value = kernelFunction(kernel);
  return pairValues(kernel.type, features, support).map(
    (pairs) => direction * (dot(pairs.map(value), coefficients) - rho),
  );
}

parentPort?.postMessage((workerData as MachineFit[]).map(decisionsOf));
