import { usualPattern } from '../formats/path-pattern.ts';
import { PRESET_PROTOCOLS, type PresetId } from '../quality/protocols.ts';
import { chanceFrom } from './chance.ts';
import { type Chemistry, drawChemistry } from './chemistry.ts';
import { type Fault, faultsOf } from './faults.ts';
import { simulatedId } from './marking.ts';
import { requireFaults, type SampleOptions, type SimulatedScan, simulateSample } from './sample.ts';
import type { SpecimenKind } from './specimen.ts';

export interface SessionOptions extends Pick<SampleOptions, 'protocol' | 'separation' | 'scans' | 'shift'> {
  seed?: number;
  /** May be Infinity. */
  patients?: number;
  firstPatient?: number;
  /** The faults to draw from; by default all that the protocol has. */
  faults?: Fault[];
  /** The share of deposits that are faulty. The default is none, or one in four if faults are named. */
  faultRate?: number;
  /** Begin with SIM-POS, SIM-NEG and SIM-BLANK. */
  controls?: boolean;
  /** Sera differ in glucose and total protein as patients' do, and each comes with its reference values. */
  panel?: boolean;
}

export interface SessionSample {
  patient: string;
  kind: SpecimenKind;
  chemistry?: Chemistry;
  faults: (Fault | null)[];
  scans: SimulatedScan[];
}

const CONTROLS: [patient: string, kind: SpecimenKind][] = [
  ['SIM-POS', 'positive-control'],
  ['SIM-NEG', 'negative-control'],
  ['SIM-BLANK', 'blank'],
];
const MOST_REPEATS = 2;

export function simulatedPattern(protocol: PresetId): string {
  return usualPattern(PRESET_PROTOCOLS[protocol]);
}

export function scanName(patient: string, { replicate, sequence }: SimulatedScan): string {
  return `${patient}_${replicate}${sequence === null ? '' : `_${String(sequence).padStart(2, '0')}`}`;
}

/** A day's samples, by an operator who repeats a faulty deposit. A patient's number and the seed decide their spectra. */
export function* simulateSession(options: SessionOptions): Generator<SessionSample> {
  const { protocol, separation, scans, shift, seed = 1, patients = 6, firstPatient = 1 } = options;
  const { faults: choices = faultsOf(protocol), faultRate = options.faults?.length ? 0.25 : 0 } = options;
  requireFaults(protocol, choices);
  const { target } = PRESET_PROTOCOLS[protocol].replicates;
  const base = chanceFrom(seed).seed();
  for (const [i, [patient, kind]] of (options.controls ? CONTROLS : []).entries()) {
    const faults = Array<null>(target).fill(null);
    const chemistry = options.panel ? drawChemistry(kind, base) : undefined;
    const own = simulateSample({
      protocol,
      separation,
      scans,
      shift,
      kind,
      chemistry,
      faults,
      seed: base - i - CONTROLS.length * firstPatient,
    });
    yield { patient, kind, chemistry, faults, scans: own };
  }
  for (let number = firstPatient; number < firstPatient + patients; number++) {
    const chance = chanceFrom(base + number);
    const kind = chance.sign() > 0 ? 'positive' : 'negative';
    const faults: (Fault | null)[] = [];
    while (faults.filter((fault) => fault === null).length < target && faults.length < target + MOST_REPEATS) {
      const isFaulty = chance.between(0, 1) < faultRate;
      faults.push((isFaulty && choices[Math.floor(chance.between(0, choices.length))]) || null);
    }
    const ownSeed = chance.seed();
    const chemistry = options.panel ? drawChemistry(kind, chance.seed()) : undefined;
    const own = simulateSample({ protocol, separation, scans, shift, kind, chemistry, faults, seed: ownSeed });
    yield { patient: simulatedId(number), kind, chemistry, faults, scans: own };
  }
}
