import { range } from 'd3-array';
import type { Cohort } from '../learn/cohort.ts';
import { PRESET_PROTOCOLS, type PresetId } from '../quality/protocols.ts';
import { chanceFrom } from './chance.ts';
import { ANALYTES, drawChemistry } from './chemistry.ts';
import { simulatedId } from './marking.ts';
import { simulateSample } from './sample.ts';
import type { Analyte } from './substances.ts';

export interface CohortOptions {
  protocol: PresetId;
  patients: number;
  seed: number;
  separation?: number;
  replicates?: number;
  /** Sera differ in glucose and total protein, and each row has its reference values as further columns. */
  panel?: boolean;
  /** Labels a panel's rows with this, and not with their class. */
  analyte?: Analyte;
}

/** Keeps a cohort's IDs, and its patients, apart from those that the simulated instrument plays with the same seed. */
const FIRST_PATIENT = 9001;

/** Sound, dry spectra of patients who are `positive` and `negative` by turns. */
export function simulateCohort(options: CohortOptions): Cohort {
  const { protocol, patients, seed, separation, replicates, panel, analyte } = options;
  const preset = PRESET_PROTOCOLS[protocol];
  const faults = Array<null>(replicates ?? preset.replicates.target).fill(null);
  const chance = chanceFrom(seed + FIRST_PATIENT);
  const scans = range(patients).flatMap((i) => {
    const kind = i % 2 === 0 ? 'positive' : 'negative';
    const chemistry = panel ? drawChemistry(kind, chance.seed()) : undefined;
    const own = simulateSample({ protocol, seed: chance.seed(), kind, chemistry, separation, faults, dryOnly: true });
    const label = chemistry && analyte ? String(chemistry[analyte]) : kind;
    const extras: Record<string, string> =
      chemistry && !analyte ? { glucose: String(chemistry.glucose), protein: String(chemistry.protein) } : {};
    return own.map((scan) => ({ ...scan, patient: simulatedId(FIRST_PATIENT + i), label, extras }));
  });
  return {
    axis: scans[0].spectrum.x,
    spectra: scans.map(({ spectrum }) => spectrum.y),
    rows: scans.map(({ patient, replicate, label, extras }) => ({
      patient,
      sample: patient,
      replicate: String(replicate),
      label,
      source: `${patient}_${replicate}`,
      extras,
    })),
    unit: preset.technique === 'raman' ? 'counts' : 'absorbance',
    simulated: true,
    ...(analyte && { quantity: { name: ANALYTES[analyte].name, unit: ANALYTES[analyte].unit } }),
  };
}
