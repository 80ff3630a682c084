import type { Comparison, Explanation } from '../../../src-shared/api/samples.ts';
import type { Model } from '../../../src-shared/learn/model.ts';
import { referenceFitter } from '../../../src-shared/learn/occlusion.ts';
import { columnMeans } from '../../../src-shared/learn/rows.ts';
import { explainSample } from '../../../src-shared/learn/screen.ts';
import { assignBand } from '../../../src-shared/quality/band-assignments.ts';
import { resample } from '../../../src-shared/spectrum/resample.ts';
import type { Technique } from '../../../src-shared/spectrum/spectrum.ts';
import type { Screened } from './screen-sample.ts';

const NAMED_BANDS = 6;

/** The regions that outweigh both neighbours, the weightiest first. */
function strongestBands(x: number[], contribution: number[], technique: Technique): Explanation['bands'] {
  const weight = (i: number): number => Math.abs(contribution[i] ?? 0);
  return [...x.keys()]
    .filter((i) => weight(i) > weight(i - 1) && weight(i) >= weight(i + 1))
    .sort((a, b) => weight(b) - weight(a))
    .slice(0, NAMED_BANDS)
    .map((i) => ({ wavenumber: x[i], contribution: contribution[i], assignment: assignBand(x[i], technique) }));
}

const wasWeighed = ({ outcome: { status } }: Screened): boolean => status === 'called' || status === 'indeterminate';

export function compareWithClasses(model: Model, screened: Screened): Comparison | null {
  if (!wasWeighed(screened)) return null;
  const replicates = screened.spectra.map((spectrum) => resample(spectrum, model.axis));
  // Deposits differ in thickness and baseline far more than classes differ, so all are brought to the sample's own.
  const onOwnScale = referenceFitter(model.axis).bind(null, columnMeans(replicates));
  return {
    x: new Float64Array(model.axis),
    replicates: replicates.map(onOwnScale),
    classMeans: model.classes.map((label, k) => ({ label, y: onOwnScale(new Float64Array(model.classMeans[k])) })),
  };
}

export function explainResult(model: Model, technique: Technique, screened: Screened): Explanation | null {
  if (!wasWeighed(screened)) return null;
  const { towards, x, contribution } = explainSample(model, screened.spectra);
  return { regions: { x, contribution }, towards, bands: strongestBands(x, contribution, technique) };
}
