import { covers, interpolate } from '../spectrum/resample.ts';
import type { Spectrum } from '../spectrum/spectrum.ts';
import { describeLimit, hasFailed, rounded } from './checks.ts';
import type { Deposit, InspectedScan } from './deposits.ts';
import { dryingStates, dryThreshold, isSteady } from './drying.ts';
import type { Check, DryingState } from './evidence.ts';
import type { Protocol } from './protocol.ts';

export interface Judgement {
  state: 'measuring' | 'passed' | 'failed';
  checks: Check[];
  /** The scans that make the replicate's spectrum; none unless it passed. */
  used: InspectedScan[];
  /** One for each scan of the series, or none with no drying. */
  states: DryingState[];
}

const isSound = ({ inspection }: InspectedScan): boolean => !inspection.checks().some(hasFailed);

function judgeWithoutDrying({ series }: Deposit, { scansPerReplicate }: Protocol, ended: boolean): Judgement {
  const used = series.filter(isSound).slice(-scansPerReplicate);
  if (used.length === scansPerReplicate) {
    return { state: 'passed', checks: used[used.length - 1].inspection.checks(), used, states: [] };
  }
  const faulty = series.findLast((scan) => !isSound(scan));
  const checks = (faulty ?? series[series.length - 1]).inspection.checks();
  if (faulty || !ended) return { state: faulty ? 'failed' : 'measuring', checks, used: [], states: [] };
  const tooFew: Check = {
    id: 'scans',
    name: 'Scans',
    outcome: 'failed',
    value: used.length,
    limit: `at least ${scansPerReplicate}`,
    cause: `Only ${used.length} of ${scansPerReplicate} scans were taken`,
    remedy: 'Repeat with all the scans',
  };
  return { state: 'failed', checks: [...checks, tooFew], used: [], states: [] };
}

function endedWet(protocol: Protocol, index: number): Check {
  const { name, limit } = describeLimit(protocol, 'maxWater');
  const isLow = index <= dryThreshold(protocol);
  return {
    id: 'water',
    name,
    outcome: 'failed',
    value: rounded(index),
    limit: `${limit}, and steady over three scans`,
    cause: `Residual water: the series ended ${isLow ? 'before the film was steady and dry' : 'wet'}`,
    remedy: 'Repeat, and scan until it is dry',
  };
}

function judgeDrying({ series }: Deposit, protocol: Protocol, ended: boolean): Judgement {
  const readings = series.map(({ inspection }) => inspection.water);
  const states = dryingStates(readings, protocol);
  const { inspection } = series[series.length - 1];
  const isFixed = protocol.drying.mode === 'fixed';
  const isDue = ended || (isFixed && series.length >= protocol.drying.fixedScans);
  const unused = (state: Judgement['state'], checks: Check[]): Judgement => ({ state, checks, used: [], states });

  // The driest sound scan is used, so that one disturbed scan of a dry film does not cost the replicate.
  const dry = series.filter((_, i) => states[i] === 'dry' && (!isFixed || i === series.length - 1));
  const isStillLow = inspection.water.index <= dryThreshold(protocol);
  const sound = isStillLow ? dry.findLast(isSound) : undefined;
  if (sound && (isDue || !isFixed))
    return { state: 'passed', checks: sound.inspection.checks(), used: [sound], states };

  const state = states[states.length - 1];
  const hasStalled = state === 'drying' && isSteady(readings, protocol);
  const isUnreadable = Number.isNaN(inspection.water.index);
  const checks = state === 'dry' || hasStalled || isUnreadable ? inspection.checks() : inspection.wetChecks();
  if (state === 'dry' || hasStalled || isUnreadable || inspection.isEmpty || !isDue) {
    return unused(checks.some(hasFailed) || isDue ? 'failed' : 'measuring', checks);
  }
  const final = (isStillLow ? inspection.checks() : checks).filter(({ id }) => id !== 'water');
  // Noise keeps any film from looking steady.
  if (final.some((check) => check.id === 'noise' && hasFailed(check))) return unused('failed', final);
  return unused('failed', [...final, endedWet(protocol, inspection.water.index)]);
}

/** `ended` means that no more scans of this deposit will come. */
export function judgeDeposit(deposit: Deposit, protocol: Protocol, ended: boolean): Judgement {
  const isWet = ({ inspection }: InspectedScan): boolean =>
    inspection.checks().some((check) => check.id === 'water' && hasFailed(check) && check.value !== null);
  // A drop that was scanned as it dried must be shown dry, even if the protocol did not expect one.
  const dries = protocol.drying.mode !== 'none' || deposit.series.filter(isWet).length > protocol.scansPerReplicate;
  return (dries ? judgeDrying : judgeWithoutDrying)(deposit, protocol, ended);
}

/** The mean of repaired scans, on the part of the first one's axis that they all cover. */
export function meanSpectrum(scans: InspectedScan[]): Spectrum {
  const spectra = scans.map(({ inspection }) => inspection.spectrum);
  if (spectra.length === 1) return spectra[0];
  const x = spectra[0].x.filter((position) => spectra.every((other) => covers(other, [position, position])));
  const y = new Float64Array(x.length);
  for (const spectrum of spectra) interpolate(spectrum, x).forEach((value, i) => (y[i] += value / spectra.length));
  return { x, y };
}
