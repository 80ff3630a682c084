import { median } from 'd3-array';
import { moveBands } from '../learn/disturbances/move-bands.ts';
import { type AxisTemplate, shiftFromTemplate } from '../quality/axis-shift.ts';
import { extentOf } from '../quality/band-shape.ts';
import type { ScanInput } from '../quality/evidence.ts';
import { continuedTo } from '../spectrum/resample.ts';
import type { Spectrum } from '../spectrum/spectrum.ts';
import { type AxisCorrection, effectOf, type RecordedCorrection } from './axis-correction.ts';
import { type AxisMove, moveAt } from './compare-checks.ts';

/** The end of a drying series is dry for this many scans. */
const SCANS_CONSULTED = 3;
/** In cm-1, for a model that does not record how far its own spectra strayed. */
const USUAL_STRAY = 1;

// A sample is assessed again after every scan, and its inspections are remembered by Spectrum.
const remembered = new WeakMap<Spectrum, { effect: string; corrected: Spectrum }>();

/**
 * Only the wavenumbers change, so noise, spikes and saturation stay as they were measured. The end that this uncovers is
 * continued by reflection, since many instruments acquire no more than their model reads.
 */
export function withMoveUndone({ x, y }: Spectrum, move: AxisMove): Spectrum {
  return continuedTo({ x: x.map((position) => position - moveAt(move, position)), y }, extentOf({ x }));
}

/** A corrected spectrum, on the points that were measured. Straight lines between its moved points would widen its bands. */
export function onMeasuredPoints(spectrum: Spectrum, correction: RecordedCorrection): Spectrum {
  if (correction.isWithheld || effectOf(correction) === '') return spectrum;
  const stretch = moveAt(correction, 1) - moveAt(correction, 0);
  const x = spectrum.x.map((position) => position + moveAt(correction, position) / (1 - stretch));
  return { x, y: moveBands(x, spectrum.y, (position) => -moveAt(correction, position) / (1 - stretch)) };
}

/** As when the instrument has moved again since the check, or was not yet on the reference's axis when the model was trained. */
function leadsAway(scans: ScanInput[], move: AxisMove, template: AxisTemplate): boolean {
  const latest = scans.toSorted((a, b) => a.time - b.time || a.id - b.id).slice(-SCANS_CONSULTED);
  const asMeasured = median(latest, ({ spectrum }) => shiftFromTemplate(spectrum, template));
  if (asMeasured === undefined) return false;
  const corrected = asMeasured - moveAt(move, (template.range[0] + template.range[1]) / 2);
  return Math.abs(corrected) > Math.max(Math.abs(asMeasured), template.stray ?? USUAL_STRAY);
}

/** `template` is the band pattern of the model's cohort, which has the last word. */
export function correctScans(
  scans: ScanInput[],
  correction: AxisCorrection,
  template: AxisTemplate | undefined,
): { scans: ScanInput[]; recorded: RecordedCorrection } {
  const effect = effectOf(correction);
  const isWithheld = effect !== '' && template !== undefined && leadsAway(scans, correction, template);
  const recorded = { ...correction, isWithheld };
  if (effect === '' || isWithheld) return { scans, recorded };
  const correct = (spectrum: Spectrum): Spectrum => {
    const known = remembered.get(spectrum);
    const corrected = known?.effect === effect ? known.corrected : withMoveUndone(spectrum, correction);
    remembered.set(spectrum, { effect, corrected });
    return corrected;
  };
  return { scans: scans.map((scan) => ({ ...scan, spectrum: correct(scan.spectrum) })), recorded };
}
