import type { Outcome, ResultStatus } from '../../../src-shared/api/samples.ts';
import type { Model } from '../../../src-shared/learn/model.ts';
import { type Classification, classifySample } from '../../../src-shared/learn/screen.ts';
import { HELD } from '../../../src-shared/lifecycle/held.ts';
import { assessBlank } from '../../../src-shared/quality/assess-blank.ts';
import { assessSample } from '../../../src-shared/quality/assess-sample.ts';
import type { SampleEvidence, ScanInput } from '../../../src-shared/quality/evidence.ts';
import { withRefinedLimits } from '../../../src-shared/quality/model-protocol.ts';
import { type Protocol, withReplicates } from '../../../src-shared/quality/protocol.ts';
import { isRefusal } from '../../../src-shared/refusal.ts';
import type { Spectrum } from '../../../src-shared/spectrum/spectrum.ts';
import type { AxisCorrection } from '../../../src-shared/standards/axis-correction.ts';
import { correctScans, onMeasuredPoints } from '../../../src-shared/standards/correct-scans.ts';

export interface Circumstances {
  /** `never`: the sample is closed. `no-repeats`: nobody is at the bench to repeat a failed replicate. */
  moreScans: 'possible' | 'no-repeats' | 'never';
  /** True while a conflict holds the sample. */
  held: boolean;
  /** Why the assay's model may not be used on this sample; null where it may, or where there is none. */
  modelWithheld: string | null;
  /** Set for a run of a control. */
  control?: { replicates: number; isBlank: boolean };
  /** Set where an instrument check is in force. */
  axisCorrection?: AxisCorrection;
  /** For a new cohort, whose axis is not for an earlier model to judge. */
  mustCorrectAxis?: boolean;
}

export interface Screened {
  outcome: Outcome;
  evidence: SampleEvidence;
  /** One for each replicate that passed. */
  spectra: Spectrum[];
}

export function withoutCall(status: ResultStatus, reasons: string[]): Outcome {
  return { status, call: null, probabilities: {}, score: null, distance: null, reasons };
}

function assessAsGiven(
  assay: Protocol,
  scans: ScanInput[],
  { moreScans, control }: Circumstances,
): ReturnType<typeof assessSample> {
  const protocol = control ? withReplicates(assay, control.replicates) : assay;
  if (control?.isBlank)
    return { evidence: assessBlank(protocol, scans, { closed: moreScans === 'never' }), spectra: [], oddOnes: [] };
  const assessed = assessSample(protocol, scans, { closed: moreScans === 'never' });
  const { verdict, replicates } = assessed.evidence;
  const wantsOnlyRepeats = verdict === 'waiting' && replicates.length >= protocol.replicates.target;
  return moreScans === 'no-repeats' && wantsOnlyRepeats ? assessSample(protocol, scans, { closed: true }) : assessed;
}

/** What a measurement's scans amount to. It needs no model: `assay` has the limits that one suggests. */
export function assessScans(
  assay: Protocol,
  scans: ScanInput[],
  circumstances: Circumstances,
): ReturnType<typeof assessSample> {
  if (!circumstances.axisCorrection) return assessAsGiven(assay, scans, circumstances);
  const template = circumstances.mustCorrectAxis ? undefined : assay.axisTemplate;
  const corrected = correctScans(scans, circumstances.axisCorrection, template);
  const assessed = assessAsGiven(assay, corrected.scans, circumstances);
  const [spectra, oddOnes] = [assessed.spectra, assessed.oddOnes].map((some) =>
    some.map((spectrum) => onMeasuredPoints(spectrum, corrected.recorded)),
  );
  return { spectra, oddOnes, evidence: { ...assessed.evidence, axisCorrection: corrected.recorded } };
}

function classified(classification: () => Classification, evidence: SampleEvidence): Omit<Screened, 'spectra'> {
  try {
    const { status, call, probabilities, score, distance, reasons, axis, instruction: text } = classification();
    const outcome = {
      status,
      call,
      // A probability for a sample that the model has declined would be read as a call.
      probabilities: status === 'called' || status === 'indeterminate' ? probabilities : {},
      score: Number.isFinite(score) ? score : null,
      distance: Number.isFinite(distance) ? distance : null,
      reasons: [...reasons, ...evidence.reasons],
    };
    const instruction = text ? ({ tone: 'repeat', text } as const) : evidence.instruction;
    return { outcome, evidence: { ...evidence, axis, instruction } };
  } catch (error) {
    if (isRefusal(error)) return { outcome: withoutCall('invalid', [error.message]), evidence };
    throw error;
  }
}

/** From a sample's counted scans to its result. The model sees nothing that has not passed every check. */
export function screenSample(
  protocol: Protocol,
  model: Model | null,
  scans: ScanInput[],
  circumstances: Circumstances,
  classify = classifySample,
): Screened {
  const { held, modelWithheld, control } = circumstances;
  const { evidence, spectra, oddOnes } = assessScans(
    model ? withRefinedLimits(protocol, model) : protocol,
    scans,
    circumstances,
  );
  const uncalled = (status: ResultStatus, reasons: string[]): Screened => ({
    outcome: withoutCall(status, reasons),
    evidence,
    spectra,
  });
  if (held) return uncalled('waiting', [HELD]);
  if (evidence.verdict !== 'sound') return uncalled(evidence.verdict, evidence.reasons);
  if (control?.isBlank) return uncalled('collected', []);
  if (!model) return uncalled('collected', modelWithheld ? [modelWithheld, ...evidence.reasons] : evidence.reasons);
  const numbers = ['passed', 'odd-one-out'].flatMap((wanted) =>
    evidence.replicates.filter(({ state }) => state === wanted).map(({ number }) => number),
  );
  const facts = { oddOnes, numbers, isControl: control !== undefined };
  return { ...classified(() => classify(model, spectra, facts), evidence), spectra };
}
