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
  /** As it is and undisturbed. Null where the recipe cannot process it. */
  probabilities: number[] | null;
  undisturbed: number[] | null;
}

export type Judgement = { distance: number; /** The meter of the disturbance that matters most. */ culprit: number } & (
  | { kind: 'foreign' | 'disturbed' }
  /** A call stands only if `undisturbed` gives it too. */
  | { kind: 'familiar'; undisturbed?: number[] }
);

/** The sway that a sound sample is allowed, so that it does not lose a call to the gauge's own noise. */
const USUAL_SWAY = 0.03;
/** Beyond this the probabilities themselves mislead. */
const MOST_SWAY = 0.2;
/** A disturbance is the cause of a foreign shape if it accounts for this much of it. */
const EXPLAINED_SHARE = 0.75;
const LEAST_SHARE_READ = 0.5;

/** In log probability. */
const LEAST_RESPONSE = 0.05;

/** Far from its training data a model can give one answer whatever it is shown, as an SVM gives its bias. */
function isNumb(probabilities: number[], undisturbed: number[]): boolean {
  return probabilities.every((p, k) => Math.abs(Math.log(p / undisturbed[k])) < LEAST_RESPONSE);
}

/** Validation and screening share this, so that the reported call rate is the one that ships. */
export function judgeSample(tolerances: Tolerance[], findings: Findings): Judgement {
  const { distances, probabilities, undisturbed } = findings;
  const sizes = findings.strengths.map(Math.abs);
  const isUnusual = tolerances.map(({ usual }, k) => sizes[k] > usual);
  const anyUnusual = isUnusual.includes(true);
  const weights = tolerances.map(({ usual, tolerated }, k) =>
    anyUnusual && !isUnusual[k] ? 0 : sizes[k] / (tolerated ?? 4 * mostTried(usual)),
  );
  const distance = Math.min(...distances);
  const found = { distance, culprit: greatestIndex(weights) ?? 0 };
  if (!probabilities || !undisturbed || !(distance <= 1)) {
    const isExplained = anyUnusual && distance < (1 - EXPLAINED_SHARE) * distances[0];
    return { ...found, kind: isExplained ? 'disturbed' : 'foreign' };
  }
  const sway = swayBetween(probabilities, undisturbed);
  const isGross = tolerances.some((tolerance, k) => sizes[k] > (limitOf(tolerance) ?? Infinity));
  const isFelt = tolerances.some(({ tolerated }, k) => Math.abs(findings.believed[k]) > (tolerated ?? Infinity));
  if (isGross || (isFelt && isNumb(probabilities, undisturbed)) || (anyUnusual && sway > MOST_SWAY))
    return { ...found, kind: 'disturbed' };
  // What the gauge has missed of the disturbances is taken to act as the rest did.
  const reach = 1 / Math.max(findings.shareRead, LEAST_SHARE_READ) - (anyUnusual ? 0 : USUAL_SWAY / sway);
  if (!(reach > 0)) return { ...found, kind: 'familiar' };
  return { ...found, kind: 'familiar', undisturbed: probabilities.map((p, k) => p + reach * (undisturbed[k] - p)) };
}
