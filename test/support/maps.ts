import { simulateSample } from '../../src-shared/simulator/sample.ts';

/** Simulated spectra of one serum; `faults` spoils the first few. */
export const ramanPoints = (count, { seed = 1, faults = [] } = {}) =>
  simulateSample({
    protocol: 'raman-serum',
    seed,
    faults: Array.from({ length: count }, (_, i) => faults[i] ?? null),
  }).map(({ spectrum }) => spectrum);

/** As LabSpec exports a map: the axis, then each point's place and counts. */
export const mapText = (points) =>
  [['', '', ...points[0].x], ...points.map(({ y }, i) => [i % 50, Math.floor(i / 50), ...y.map(Math.round)])]
    .map((cells) => `${cells.join('\t')}\r\n`)
    .join('');
