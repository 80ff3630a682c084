import type { Amount } from '../../quantity.ts';
import type { Spectrum } from '../../spectrum/spectrum.ts';
import { type Admission, admitSample, fusionFor, type SampleFacts } from '../guard/admit.ts';
import type { QuantityModel } from '../model.ts';
import { joinValue } from '../variables/fusion.ts';
import { broughtIntoRange } from './beyond-range.ts';
import { predictionInterval } from './error-model.ts';
import { allowingForDisturbance, answerOfValue, judgeValue } from './judge-value.ts';
import { decimalsFor } from './report.ts';

export interface Estimate extends Pick<Admission, 'distance' | 'reasons' | 'instruction' | 'axis'> {
  /** `invalid`: a replicate is cut short, or they look like two people's. */
  status: 'invalid' | 'unfamiliar' | 'measured';
  /** Null unless the status is `measured`. */
  amount: Amount | null;
  /** The model's value even for a sample that it declines, for validation and control charts. NaN if it has none. */
  score: number;
}

/** One value from a sample's replicates. A spectrum that is far short of the model's range is refused. */
export function measureSample(model: QuantityModel, replicates: Spectrum[], facts: SampleFacts = {}): Estimate {
  const { quantity, validatedRange, rmse } = model.report;
  const fusion = fusionFor(model, facts);
  const join = (spectral: number): number => (fusion ? joinValue(fusion, spectral, facts.values ?? []) : spectral);
  const admit = (spectra: Spectrum[]): Admission =>
    admitSample(model, spectra, facts, {
      answerOf: (each) => answerOfValue(each && each.map(join), rmse),
      judge: judgeValue,
    });
  const own = admit(replicates);
  const spectral = own.scores?.[0] ?? NaN;
  const value = join(spectral);
  const isBeyond = value < validatedRange[0] || value > validatedRange[1];
  const inRange = own.declined === 'unfamiliar' && isBeyond ? broughtIntoRange(model, replicates, spectral) : null;
  const second = inRange && admit(inRange);
  const { judgement, declined, distance, reasons, instruction, axis } = second && !second.declined ? second : own;
  const told = { distance, reasons, instruction, axis };
  if (declined) return { status: declined, amount: null, score: value, ...told };
  const plain = predictionInterval(model.error, value, replicates.length, model.usualReplicates);
  const [low, high] = allowingForDisturbance(plain, judgement, rmse);
  // A concentration cannot be negative, though some quantities can. Where none at all was validated, 0 is a result.
  const given = validatedRange[0] === 0 && high > 0 ? Math.max(0, value) : value;
  const floor = validatedRange[0] >= 0 ? Math.min(0, given) : -Infinity;
  const interval: Amount['interval'] = [Math.max(floor, low), high];
  const amount = { value: given, unit: quantity.unit, interval, validatedRange, decimals: decimalsFor(rmse) };
  return { status: 'measured', amount, score: value, ...told };
}
