import { assessSample } from '../../src-shared/quality/assess-sample.ts';
import { PRESET_PROTOCOLS } from '../../src-shared/quality/protocols.ts';
import { chanceFrom } from '../../src-shared/simulator/chance.ts';
import { simulateSample } from '../../src-shared/simulator/sample.ts';

export const DRY_ENOUGH = 0.03;

/** Feeds one series to the monitor scan by scan, as the station does, until the replicate is no longer measuring. */
export function watchSeries(seed, { speeds, concentrations, secondsBetweenScans = 120, step = 4 }) {
  const chance = chanceFrom(seed);
  const scans = simulateSample({
    protocol: 'atr-serum',
    seed: chance.seed(),
    faults: [null],
    dryingSpeed: chance.between(...speeds),
    concentration: chance.between(...concentrations),
    scans: Math.ceil(1800 / speeds[0] / secondsBetweenScans) + 3,
    secondsBetweenScans,
    step,
  });
  const forecasts = [];
  for (let count = 1; count <= scans.length; count++) {
    const [replicate] = assessSample(PRESET_PROTOCOLS['atr-serum'], scans.slice(0, count), { closed: false }).evidence
      .replicates;
    if (replicate.state === 'measuring') {
      forecasts.push(replicate.forecast.secondsToDry);
      continue;
    }
    return {
      passed: replicate.state === 'passed',
      calledAt: count,
      trulyDryAt: scans.findIndex(({ waterLeft }) => waterLeft <= DRY_ENOUGH) + 1,
      waterLeft: scans[count - 1].waterLeft,
      waterLeftAtTen: scans[9].waterLeft,
      /** In seconds, from the scan before the call backwards. */
      forecastErrors: forecasts
        .reverse()
        .map((seconds, i) => (seconds === null ? undefined : Math.abs(seconds - (i + 1) * secondsBetweenScans))),
    };
  }
  return { passed: false, forecastErrors: [] };
}
