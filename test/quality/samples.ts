import { assessSample } from '../../src-shared/quality/assess-sample.ts';
import { PRESET_PROTOCOLS } from '../../src-shared/quality/protocols.ts';
import { refineLimits } from '../../src-shared/quality/refined-limits.ts';

export const ATR = PRESET_PROTOCOLS['atr-serum'];
export const SLIDE = PRESET_PROTOCOLS['saliva-slide'];
export const RAMAN = PRESET_PROTOCOLS['raman-serum'];

export const whileOpen = (protocol, scans) => assessSample(protocol, scans, { closed: false }).evidence;
export const onceClosed = (protocol, scans) => assessSample(protocol, scans, { closed: true }).evidence;
export const statesOf = (evidence) => evidence.replicates.map(({ state }) => state);

/** The words by which a result's reasons must name each simulated fault. */
export const FAULT_WORDS = {
  'weak-signal': /too little signal|noise for the signal/i,
  'strong-signal': /too much signal/i,
  noise: /noise/i,
  vapour: /water vapour/i,
  'carbon-dioxide': /carbon dioxide/i,
  wet: /residual water/i,
  ethanol: /ethanol/i,
  'dirty-background': /dirty background/i,
  background: /a background/i,
  empty: /an empty/i,
  'shifted-axis': /axis is shifted/i,
  spikes: /cosmic spikes/i,
  saturation: /saturated/i,
  'no-marker': /2058/,
  medium: /transport medium/i,
};

export const asScans = (x, spectra) =>
  spectra.map((y, i) => ({ id: i + 1, replicate: i + 1, sequence: null, time: i, member: 0, spectrum: { x, y } }));

/** As much of a model as its checks need. */
export const modelFacts = (cohort, usualReplicates = 3) => ({
  range: [cohort.axis[0], cohort.axis.at(-1)],
  unit: cohort.unit,
  usualReplicates,
  qualityLimits: refineLimits(cohort),
});

/** Sets aside every third patient, counting from `fold`. */
export function holdOut(cohort, fold = 0) {
  const patients = [...new Set(cohort.rows.map(({ patient }) => patient))];
  const isHeld = cohort.rows.map(({ patient }) => patients.indexOf(patient) % 3 === fold);
  const kept = (_, row) => !isHeld[row];
  return {
    training: { ...cohort, rows: cohort.rows.filter(kept), spectra: cohort.spectra.filter(kept) },
    held: patients
      .filter((_, i) => i % 3 === fold)
      .map((patient) => ({
        patient,
        label: cohort.rows.find((row) => row.patient === patient).label,
        spectra: cohort.spectra.filter((_, row) => cohort.rows[row].patient === patient),
      })),
  };
}
