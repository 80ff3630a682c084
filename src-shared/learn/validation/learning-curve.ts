import { deviation, mean, range } from 'd3-array';
import { figuresOfMerit } from '../merit/figures.ts';
import { groupRows } from '../rows.ts';
import { FOLDS } from './held-out-scores.ts';
import { assignFolds, patientsByClass, rowSplits, type RowSplit } from './folds.ts';
import type { Session } from './session.ts';

export interface LearningCurve {
  /** Balanced accuracy on held-out patients against the number trained on. The error is that of the mean over folds. */
  points: { patients: number; balancedAccuracy: number; standardError: number }[];
  /** The gain from half of the training patients to all of them, and whether it stands clear of its own noise. */
  lastGain: number;
  stillRising: boolean;
}

const SHARES = [0.25, 0.5, 0.75, 1];
const REPEATS = 2;

function standardError(values: number[]): number {
  return (deviation(values) ?? 0) / Math.sqrt(values.length);
}

/** Every size is tested on the same held-out patients, and each training set contains the smaller ones. */
export async function learningCurveOf(session: Session): Promise<LearningCurve> {
  const { rows, plan, random } = session;
  const score = async (split: RowSplit): Promise<number> => {
    const { scores } = await session.run('fold', rows, { plan, split, seed: session.nextSeed() });
    const truth = groupRows(split.held.map((row) => rows.samples[row])).map(
      ([first]) => rows.labels[split.held[first]],
    );
    return figuresOfMerit({ classCount: rows.classCount, truth, scores }).balancedAccuracy;
  };
  const folds = await Promise.all(
    range(REPEATS)
      .flatMap(() => rowSplits(assignFolds(rows, FOLDS, random)))
      .map(({ held }) => {
        const isHeld = new Set(held);
        const strata = patientsByClass(rows, random).map((patients) => patients.filter(([row]) => !isHeld.has(row)));
        return Promise.all(
          SHARES.map(async (share) => {
            const chosen = strata.flatMap((patients) =>
              patients.slice(0, Math.max(2, Math.round(share * patients.length))),
            );
            return { patients: chosen.length, accuracy: await score({ training: chosen.flat(), held }) };
          }),
        );
      }),
  );
  const gains = folds.map((sizes) => sizes[SHARES.indexOf(1)].accuracy - sizes[SHARES.indexOf(0.5)].accuracy);
  const lastGain = mean(gains) ?? 0;
  return {
    points: SHARES.map((_, size) => {
      const accuracies = folds.map((sizes) => sizes[size].accuracy);
      return {
        patients: Math.round(mean(folds, (sizes) => sizes[size].patients) ?? 0),
        balancedAccuracy: mean(accuracies) ?? 0,
        standardError: standardError(accuracies),
      };
    }),
    lastGain,
    stillRising: lastGain > Math.max(0.01, standardError(gains)),
  };
}
