import { range } from 'd3-array';
import type { Cohort } from '../learn/cohort.ts';
import { PRESET_PROTOCOLS, type PresetId } from '../quality/protocols.ts';
import { chanceFrom } from './chance.ts';
import { simulatedId } from './marking.ts';
import { simulateSample } from './sample.ts';

export interface CohortOptions {
  protocol: PresetId;
  patients: number;
  seed: number;
  separation?: number;
  replicates?: number;
}

/** Keeps a cohort's IDs, and its patients, apart from those that the simulated instrument plays with the same seed. */
const FIRST_PATIENT = 9001;

/** Sound, dry spectra of patients who are `positive` and `negative` by turns. */
export function simulateCohort({ protocol, patients, seed, separation, replicates }: CohortOptions): Cohort {
  const preset = PRESET_PROTOCOLS[protocol];
  const faults = Array<null>(replicates ?? preset.replicates.target).fill(null);
  const chance = chanceFrom(seed + FIRST_PATIENT);
  const scans = range(patients).flatMap((i) => {
    const kind = i % 2 === 0 ? 'positive' : 'negative';
    const own = simulateSample({ protocol, seed: chance.seed(), kind, separation, faults, dryOnly: true });
    return own.map((scan) => ({ ...scan, patient: simulatedId(FIRST_PATIENT + i), label: kind }));
  });
  return {
    axis: scans[0].spectrum.x,
    spectra: scans.map(({ spectrum }) => spectrum.y),
    rows: scans.map(({ patient, replicate, label }) => ({
      patient,
      sample: patient,
      replicate: String(replicate),
      label,
      source: `${patient}_${replicate}`,
      extras: {},
    })),
    unit: preset.technique === 'raman' ? 'counts' : 'absorbance',
    simulated: true,
  };
}
