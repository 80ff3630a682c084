import { greatest, rollups } from 'd3-array';
import type { Spectrum } from '../spectrum/spectrum.ts';
import { compareShapes, shapeOf } from './agreement.ts';
import { describeLimit, hasFailed, PASSED, rounded } from './checks.ts';
import { type Deposit, groupDeposits } from './deposits.ts';
import { dryThreshold } from './drying.ts';
import type { ReplicateEvidence, SampleEvidence, ScanInput } from './evidence.ts';
import { forecastDrying } from './forecast.ts';
import { inspectorFor } from './inspector.ts';
import { instructionFor } from './instruction.ts';
import type { Protocol } from './protocol.ts';
import { type Judgement, judgeDeposit, meanSpectrum } from './replicate.ts';

interface Replicate {
  deposit: Deposit;
  judgement: Judgement;
  evidence: ReplicateEvidence;
}

const isPassed = ({ evidence }: Replicate): boolean => evidence.state === 'passed';

function describe(deposit: Deposit, judgement: Judgement, protocol: Protocol, earlier: Replicate[]): ReplicateEvidence {
  const { number, inferred, series } = deposit;
  const { state, checks, used, states } = judgement;
  const dries = protocol.drying.mode !== 'none';
  const stateOf = new Map(series.map((scan, i) => [scan, scan.inspection.isEmpty ? null : states[i]]));
  const scans = deposit.scans.map((scan) => ({
    id: scan.id,
    time: scan.time,
    waterIndex: dries && !scan.inspection.isEmpty ? rounded(scan.inspection.water.index) : null,
    drying: stateOf.get(scan) ?? null,
    used: used.includes(scan),
  }));
  const evidence = { number, inferred, state, scans, checks };
  if (!dries) return { ...evidence, forecast: null };
  const isDry = states[states.length - 1] === 'dry';
  if (state !== 'measuring' || isDry) {
    return { ...evidence, forecast: { threshold: dryThreshold(protocol), secondsToDry: isDry ? 0 : null, curve: [] } };
  }
  const dried = earlier.findLast(isPassed)?.judgement;
  const habit = dried ? { scans: dried.states.indexOf('dry') + 1, index: dried.used[0].inspection.water.index } : null;
  const readings = series.map(({ time, inspection }) => ({ time, water: inspection.water }));
  return { ...evidence, forecast: forecastDrying(readings, protocol, habit) };
}

function leaveOutOddOnes(replicates: Replicate[], protocol: Protocol): void {
  const limit = protocol.limits.maxDisagreement;
  if (limit === null || replicates.length < 2) return;
  const shapes = replicates.map(({ judgement: { used } }) =>
    used.length === 1 ? used[0].inspection.shape() : shapeOf(meanSpectrum(used), protocol),
  );
  compareShapes(shapes, limit).forEach(({ distance, agrees }, i) => {
    const { evidence } = replicates[i];
    const finding = agrees
      ? PASSED
      : ({ outcome: 'failed', cause: 'Disagrees with the other replicates', remedy: 'Repeat it' } as const);
    const check = { id: 'agreement', ...describeLimit(protocol, 'maxDisagreement'), value: rounded(distance) };
    evidence.checks = [...evidence.checks, { ...check, ...finding }];
    if (agrees) return;
    evidence.state = 'odd-one-out';
    evidence.scans.forEach((scan) => (scan.used = false));
  });
}

/** Each good replicate beyond the target is a repeat, and takes the place of the earliest bad one. */
function supersede(replicates: Replicate[], target: number): void {
  const bad: ReplicateEvidence[] = [];
  replicates.forEach(({ evidence }, place) => {
    if (evidence.state === 'failed' || evidence.state === 'odd-one-out') bad.push(evidence);
    const replaced = evidence.state === 'passed' && place >= target ? bad.shift() : undefined;
    if (replaced) replaced.state = 'superseded';
  });
}

function faultsOf(replicates: ReplicateEvidence[]): string[] {
  const faults = replicates
    .filter(({ state }) => state !== 'superseded')
    .flatMap(({ number, checks }) => checks.filter(hasFailed).map(({ cause }) => ({ number, cause })));
  return rollups(
    faults,
    (same) => [...new Set(same.map(({ number }) => number))],
    ({ cause }) => cause,
  ).map(([cause, numbers]) => `${cause} (replicate${numbers.length > 1 ? 's' : ''} ${numbers.join(', ')})`);
}

/**
 * What a sample's scans amount to, with one spectrum for each replicate that passed, and for each odd one out.
 * `closed` means that no more scans will come, so that a short sample is judged on its minimum.
 */
export function assessSample(
  protocol: Protocol,
  scans: ScanInput[],
  { closed }: { closed: boolean },
): { evidence: SampleEvidence; spectra: Spectrum[]; oddOnes: Spectrum[] } {
  const inspect = inspectorFor(protocol);
  const deposits = groupDeposits(
    scans.map((scan) => ({ ...scan, inspection: inspect(scan.spectrum) })),
    protocol,
  );
  // By time rather than by number, since the operator may go back to repeat replicate 1.
  const latest = greatest(deposits.toReversed(), ({ scans: own }) => own[own.length - 1].time);
  const replicates: Replicate[] = [];
  for (const deposit of deposits) {
    const judgement = judgeDeposit(deposit, protocol, closed || deposit !== latest);
    replicates.push({ deposit, judgement, evidence: describe(deposit, judgement, protocol, replicates) });
  }
  const { target, minimum } = protocol.replicates;
  leaveOutOddOnes(replicates.filter(isPassed), protocol);
  supersede(replicates, target);

  const passed = replicates.filter(isPassed);
  const shown = replicates.map(({ evidence }) => evidence);
  const complete = passed.length >= target;
  const sound = complete || (closed && passed.length >= minimum);
  const allMeasured = shown.length >= target && shown.every(({ state }) => state !== 'measuring');
  const verdict = sound ? 'sound' : closed || (allMeasured && passed.length < minimum) ? 'invalid' : 'waiting';
  const tally = `${passed.length} of ${target} replicates passed${verdict === 'invalid' ? `; at least ${minimum} must` : ''}`;
  const current = replicates.find(({ deposit }) => deposit === latest)?.evidence;
  return {
    evidence: {
      verdict,
      complete,
      reasons: [...faultsOf(shown), ...(complete ? [] : [tally])],
      replicates: shown,
      instruction: instructionFor(shown, current, protocol, { complete, closed, sound }),
    },
    spectra: passed.map(({ judgement }) => meanSpectrum(judgement.used)),
    oddOnes: replicates
      .filter(({ evidence }) => evidence.state === 'odd-one-out')
      .map(({ judgement }) => meanSpectrum(judgement.used)),
  };
}
