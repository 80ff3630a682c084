import { disturbanceOf } from './gauge.ts';
import type { Guard } from './guard.ts';
import { limitOf, TRIAL_STRENGTHS } from './tolerances.ts';
import { sizeInWords } from './wording.ts';

/** A model's guard as its card shows it. */
export interface GuardSummary {
  rows: { name: string; usual: string; tolerated: string; beyond: string }[];
  method: string;
  twoPeople: string;
}

const share = (value: number): string => `${Math.round(100 * value)}%`;

export function summariseGuard({ meters, tolerances, measuredOn, twoPeople }: Guard): GuardSummary {
  const isUpgraded = measuredOn === 'class-means';
  const rows = meters.map((meter, k) => {
    const { usual, tolerated } = tolerances[k];
    const limit = limitOf(tolerances[k]);
    const { name, family } = disturbanceOf(meter);
    const declined = limit === null ? 'None' : `Declined over ${sizeInWords(meter, limit)}`;
    return {
      name,
      usual: isUpgraded ? 'Not known' : sizeInWords(meter, usual),
      tolerated:
        tolerated === null ? `Over ${sizeInWords(meter, Math.max(...TRIAL_STRENGTHS))}` : sizeInWords(meter, tolerated),
      beyond: family === 'axis' ? `Corrected over ${sizeInWords(meter, usual)}` : declined,
    };
  });
  const lacking = isUpgraded
    ? 'This model was made by an earlier Amide, and holds too little for it. Train it again to get it.'
    : 'The cohort has too few patients with replicates, or their replicates differ nearly as much as people do.';
  return {
    rows,
    method: `A tolerated amount moves the probabilities by 10 points, as measured on ${isUpgraded ? 'the class means, which is rougher than on patients' : 'held-out patients'}. Within the limits too, a call stands only if it holds without the disturbance.`,
    twoPeople: twoPeople
      ? `A sample whose replicates come from two people is held. That caught ${share(twoPeople.caught)} of mixed samples made from held-out patients, and held ${share(twoPeople.falseAlarms)} of sound ones.`
      : `Replicates from two people are not detected. ${lacking}`,
  };
}
