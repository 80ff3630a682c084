import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import { readSpectra } from '../../../src-shared/formats/registry.ts';

function sumOfValues(files) {
  let sum = 0;
  for (const file of files) {
    const { y } = readSpectra(readFileSync(file)).spectra[0];
    for (let i = 0; i < y.length; i++) sum += y[i];
  }
  return sum;
}

if (!isMainThread) {
  parentPort.once('message', () => parentPort.postMessage(sumOfValues(workerData)));
  parentPort.postMessage('ready');
}

/** On every core, and with the workers started outside the timing, as the peer has them. */
async function ours() {
  const folder = (await import('../omnic-files.ts')).omnicFolder();
  const files = readdirSync(folder).map((name) => join(folder, name));
  const cores = availableParallelism();
  const workers = Array.from({ length: cores }, (_, core) => {
    return new Worker(import.meta.filename, { workerData: files.filter((_, i) => i % cores === core) });
  });
  const answers = () => Promise.all(workers.map(async (worker) => (await once(worker, 'message'))[0]));
  await answers();
  const start = performance.now();
  for (const worker of workers) worker.postMessage('start');
  const sums = await answers();
  return { seconds: (performance.now() - start) / 1000, check: sums.reduce((a, b) => a + b) };
}

export default {
  title: 'Parsing 3,000 OMNIC CSV files',
  ratio: 2,
  peer: async () =>
    (await import('../timing.ts')).peer('time', 'read', (await import('../omnic-files.ts')).omnicFolder()),
  ours,
  agrees: (a, b) => Math.abs(a - b) < 1e-3,
};
