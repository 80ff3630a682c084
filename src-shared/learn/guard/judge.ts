import { greatestIndex } from 'd3-array';
import { limitOf, mostTried, swayBetween, type Tolerance } from './tolerances.ts';

/** What is known of a sample once the model has scored it. */
export interface Findings {
  strengths: number[];
  /** As much of them as `undisturbed` is without. */
  believed: number[];
  /** Of a disturbance, by the gauge that read them. */
  shareRead: number;
  /** From the cohort's shapes, as it is and undisturbed, where 1 is the limit of the familiar. */
  distances: [number, number];
  /** Its probabilities, or its value on their scale, as it is and undisturbed. Null where the recipe cannot process it. */
  answer: number[] | null;
  undisturbed: number[] | null;
}

export interface Judgement {
  kind: 'foreign' | 'disturbed' | 'familiar';
  distance: number;
  /** The meter of the disturbance that matters most, and its reading. */
  culprit: number;
  strength: number;
  /** For a familiar sample: a call stands only if this answer gives it too. */
  undisturbed?: number[];
  /** How far that lies from its own answer, where a disturbance is more than sound samples have. */
  unusualSway?: number[];
}

/** The sway that a sound sample is allowed, so that it does not lose a call to the gauge's own noise. */
const USUAL_SWAY = 0.03;
/** Beyond this the answer itself misleads. */
const MOST_SWAY = 0.2;
/** A disturbance is the cause of a foreign shape if it accounts for this much of it. */
const EXPLAINED_SHARE = 0.75;
const LEAST_SHARE_READ = 0.5;

/** In log probability. */
const LEAST_RESPONSE = 0.05;

/** Far from its training data a model can give one answer whatever it is shown, as an SVM gives its bias. */
function hasSameOdds(probabilities: number[], undisturbed: number[]): boolean {
  return probabilities.every((p, k) => Math.abs(Math.log(p / undisturbed[k])) < LEAST_RESPONSE);
}

/** Validation and screening share this, so that the reported call rate is the one that ships. */
export function judgeSample(tolerances: Tolerance[], findings: Findings, isNumb = hasSameOdds): Judgement {
  const { distances, answer, undisturbed } = findings;
  const sizes = findings.strengths.map(Math.abs);
  const isUnusual = tolerances.map(({ usual }, k) => sizes[k] > usual);
  const anyUnusual = isUnusual.includes(true);
  const weights = tolerances.map(({ usual, tolerated }, k) =>
    anyUnusual && !isUnusual[k] ? 0 : sizes[k] / (tolerated ?? 4 * mostTried(usual)),
  );
  const distance = Math.min(...distances);
  const culprit = greatestIndex(weights) ?? 0;
  const found = { distance, culprit, strength: findings.strengths[culprit] };
  if (!answer || !undisturbed || !(distance <= 1)) {
    const isExplained = anyUnusual && distance < (1 - EXPLAINED_SHARE) * distances[0];
    return { ...found, kind: isExplained ? 'disturbed' : 'foreign' };
  }
  const sway = swayBetween(answer, undisturbed);
  const isGross = tolerances.some((tolerance, k) => sizes[k] > (limitOf(tolerance) ?? Infinity));
  const isFelt = tolerances.some(({ tolerated }, k) => Math.abs(findings.believed[k]) > (tolerated ?? Infinity));
  if (isGross || (isFelt && isNumb(answer, undisturbed)) || (anyUnusual && sway > MOST_SWAY))
    return { ...found, kind: 'disturbed' };
  // What the gauge has missed of the disturbances is taken to act as the rest did.
  const reach = 1 / Math.max(findings.shareRead, LEAST_SHARE_READ) - (anyUnusual ? 0 : USUAL_SWAY / sway);
  if (!(reach > 0)) return { ...found, kind: 'familiar' };
  const sways = answer.map((part, k) => reach * (undisturbed[k] - part));
  const moved = answer.map((part, k) => part + sways[k]);
  return { ...found, kind: 'familiar', undisturbed: moved, ...(anyUnusual && { unusualSway: sways }) };
}
