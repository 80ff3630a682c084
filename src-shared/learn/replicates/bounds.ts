import { groups, range, sum } from 'd3-array';

/** What limits a group of replicates. Lists are by patient. */
export interface Bounds {
  /** A number for the patient's class, or mix of classes. Replicates share it. */
  kinds: Int32Array;
  /** The share of the patients who are of that kind. */
  kindShares: Float64Array;
  /** The most patients that the patient's group may hold. */
  largest: Int32Array;
}

const MOST_REPLICATES = 100;
/** A few large clusters are classes, sites or batches. Clusters as small as the usual replicates need not be so many. */
const FEWEST_GROUPS = 9;
const FEWEST_SMALL_GROUPS = 5;
const SMALL_GROUP = 8;
/** A cluster that holds much more of a class's spectra is the class. */
const MOST_OF_A_CLASS = 0.4;

/** `patients` lists each one's rows. */
export function boundsOf(labels: Int32Array, patients: number[][]): Bounds {
  const count = patients.length;
  const bounds = { kinds: new Int32Array(count), kindShares: new Float64Array(count), largest: new Int32Array(count) };
  const most = Math.max(labels.length / FEWEST_GROUPS, Math.min(SMALL_GROUP, labels.length / FEWEST_SMALL_GROUPS));
  const classesOf = (patient: number): string =>
    [...new Set(patients[patient].map((row) => labels[row]))].sort().join();
  groups(range(count), classesOf).forEach(([, members], kind) => {
    const spectra = Math.min(most, MOST_OF_A_CLASS * sum(members, (patient) => patients[patient].length));
    for (const patient of members) {
      bounds.kinds[patient] = kind;
      bounds.kindShares[patient] = members.length / count;
      bounds.largest[patient] = Math.min(MOST_REPLICATES, spectra / patients[patient].length);
    }
  });
  return bounds;
}
