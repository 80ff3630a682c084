import type { Rows } from '../rows.ts';

/** A 53-bit digest of a spectrum in single precision, which is all that most exports keep. */
export function spectrumDigest(spectrum: Float64Array): number {
  let [low, high] = [0, 0];
  for (const word of new Int32Array(new Float32Array(spectrum).buffer)) {
    low = Math.imul(low ^ (low >>> 15) ^ word, 0x9e3779b1);
    high = Math.imul(high ^ (high >>> 13) ^ word, 0x5f356495);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/** Gives patients who share a spectrum one number, and names one pair of rows for each such join. */
export function joinIdenticalSpectra({ values, patients }: Rows): { patients: Int32Array; pairs: [number, number][] } {
  const joinedTo = new Map<number, number>();
  const leader = (patient: number): number => {
    let found = patient;
    for (let next = joinedTo.get(found); next !== undefined; next = joinedTo.get(found)) found = next;
    return found;
  };
  const firstRows = new Map<number, number>();
  const pairs: [number, number][] = [];
  values.forEach((spectrum, row) => {
    const digest = spectrumDigest(spectrum);
    const first = firstRows.get(digest) ?? row;
    firstRows.set(digest, first);
    if (leader(patients[first]) === leader(patients[row])) return;
    joinedTo.set(leader(patients[row]), leader(patients[first]));
    pairs.push([first, row]);
  });
  return { patients: patients.map(leader), pairs };
}
