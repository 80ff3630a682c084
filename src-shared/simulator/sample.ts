import { range } from 'd3-array';
import type { ScanInput } from '../quality/evidence.ts';
import type { Protocol } from '../quality/protocol.ts';
import { PRESET_PROTOCOLS, type PresetId } from '../quality/protocols.ts';
import { Refusal } from '../refusal.ts';
import { chanceFrom } from './chance.ts';
import { type Chemistry, withChemistry } from './chemistry.ts';
import { evaporation } from './evaporation.ts';
import { type Fault, faultsOf } from './faults.ts';
import { type Deposit, infraredDeposit } from './infrared.ts';
import { ramanScan } from './raman.ts';
import { DEFAULT_SEPARATION, depositBands, drawSpecimen, type SpecimenKind } from './specimen.ts';
import { SALTS } from './substances.ts';

export interface SampleOptions {
  protocol: PresetId;
  seed: number;
  kind?: SpecimenKind;
  separation?: number;
  /** Its glucose and total protein are these, and it is not diluted. */
  chemistry?: Chemistry;
  /** One entry for each deposit. The default is the protocol's target number, all sound. */
  faults?: (Fault | null)[];
  /** Scans in each drying series. The default is as many as it takes to show that the film is dry. */
  scans?: number;
  /** Only the last scan of a finished series, as a training cohort holds. */
  dryOnly?: boolean;
  /** Against the usual; by default each varies. */
  dryingSpeed?: number;
  concentration?: number;
  secondsBetweenScans?: number;
  /** The spacing of the points, in cm-1. */
  step?: number;
  /** How far the instrument's axis reads high, in cm-1. */
  shift?: number;
}

export interface SimulatedScan extends ScanInput {
  /** The water that the beam sees, as a share of what it saw in the fresh drop. */
  waterLeft: number;
}

type Shot = { y: Float64Array; waterLeft: number };

const FIRST_SCAN_SECONDS = 20;
const SECONDS_BETWEEN_SCANS = 120;
const WATER_LEFT_WHEN_DONE = 0.004;
const SCANS_AFTER_DONE = 2;

export function requireFaults(protocol: PresetId, faults: (Fault | null)[]): void {
  const possible = faultsOf(protocol);
  const impossible = faults.find((fault) => fault !== null && !possible.includes(fault));
  if (impossible) throw new Refusal(`${protocol} has no fault "${impossible}". Its faults are ${possible.join(', ')}.`);
}

function dryingSeries(deposit: Deposit, options: SampleOptions): Shot[] {
  const { chance, fault, concentration } = deposit;
  const scan = infraredDeposit(deposit, true);
  if (fault === 'empty' || fault === 'background') return [{ y: scan(0), waterLeft: 0 }];
  const wetnessAt = evaporation(options.dryingSpeed ?? chance.between(0.8, 1.3), concentration, chance);
  const wetness = (number: number): number =>
    wetnessAt(FIRST_SCAN_SECONDS + number * (options.secondsBetweenScans ?? SECONDS_BETWEEN_SCANS));
  const leftAt = (number: number): number => wetness(number) / wetnessAt(0);
  const scansAbove = (left: number): number => {
    let count = 0;
    while (leftAt(count) > left) count++;
    return count;
  };
  const finished = options.scans ?? scansAbove(WATER_LEFT_WHEN_DONE) + 1 + SCANS_AFTER_DONE;
  const count = fault === 'wet' ? Math.max(1, scansAbove(chance.between(0.1, 0.8))) : finished;
  return range(options.dryOnly ? count - 1 : 0, count).map((i) => ({ y: scan(wetness(i)), waterLeft: leftAt(i) }));
}

function shoot(deposit: Deposit, options: SampleOptions): Shot[] {
  switch (options.protocol) {
    case 'atr-serum':
      return dryingSeries(deposit, options);
    case 'saliva-slide': {
      const waterLeft = deposit.fault === 'wet' ? deposit.chance.between(0.6, 0.9) : 0;
      return [{ y: infraredDeposit(deposit, false)(waterLeft), waterLeft }];
    }
    case 'raman-serum':
      return [{ y: ramanScan(deposit), waterLeft: 0 }];
  }
}

export function gridOf(
  { technique, range: [low, high] }: Protocol,
  step = technique === 'raman' ? 1.25 : 2,
): Float64Array {
  return Float64Array.from(range(Math.ceil((high - low) / step) + 1), (i) => low + i * step);
}

/** Every scan of one sample, in the order in which they are taken. The same options give the same scans. */
export function simulateSample(options: SampleOptions): SimulatedScan[] {
  const { protocol, kind = 'negative', separation = DEFAULT_SEPARATION, chemistry } = options;
  const preset = PRESET_PROTOCOLS[protocol];
  const faults = options.faults ?? Array<null>(preset.replicates.target).fill(null);
  requireFaults(protocol, faults);
  const x = gridOf(preset, options.step);
  const trueX = x.map((position) => position - (options.shift ?? 0));
  const sampleChance = chanceFrom(options.seed);
  const drawn = drawSpecimen(protocol, kind, separation, sampleChance);
  const specimen = chemistry ? withChemistry(protocol, drawn, chemistry) : drawn;
  const salts = chemistry ? SALTS[preset.technique] : [];
  const isUndiluted = chemistry !== undefined || kind.endsWith('control');
  const concentration = options.concentration ?? (isUndiluted ? 1 : sampleChance.between(0.8, 1.25));
  const interval = 1000 * (options.secondsBetweenScans ?? SECONDS_BETWEEN_SCANS);
  return faults
    .flatMap((requested, place) => {
      const chance = chanceFrom(sampleChance.seed());
      // A blank is the clean surface; a fault on it, such as the medium, stands for carry-over.
      const fault = requested ?? (kind === 'blank' ? 'empty' : null);
      const deposit = {
        x: trueX,
        bands: [...depositBands(protocol, specimen, fault, chance), ...salts],
        fault,
        concentration,
        chance,
      };
      return shoot(deposit, options).map(({ y, waterLeft }, i) => ({
        replicate: place + 1,
        sequence: preset.drying.mode === 'none' ? null : i + 1,
        member: 0,
        spectrum: { x, y },
        waterLeft,
      }));
    })
    .map((scan, i) => ({ ...scan, id: i + 1, time: i * interval }));
}
