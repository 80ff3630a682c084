import { rollup } from 'd3-array';
import { countDistinct, identifierKey } from '../../identifiers.ts';

/** A way to take the replicate out of a name. */
export type Cut = (name: string) => string;

const without =
  (part: RegExp): Cut =>
  (name) =>
    name.replace(part, '').replace(/^[\s_.-]+/, '');

const lastParts = (count: number): Cut => without(new RegExp(`(?:[\\s_.#/-]+[^\\s_.#/-]+){${count}}$`));

export const withoutLastPart = lastParts(1);

/** The least first: `_rep2` anywhere, `b` after a number, ` (2)`, a counter in front, and then whatever comes last. */
export const CUTS: Cut[] = [
  without(
    /(?:^|[\s_.-]+|(?<=\d))(?:rep(?:licate|lica)?|run|scan|spot|drop|r)[\s_.-]*(?:\d{1,3}|[a-z])(?![a-z\d])(?:\D+$)?/i,
  ),
  without(/(?:(?<=\d)[a-z]|\s*\(\d+\))(?:\.[a-z]+)?$/i),
  without(/^\d{1,2}[_-](?=\p{L})/u),
  ...[1, 2, 3, 4].map(lastParts),
];

/** A class may come from a few named sites, but hardly from this many. */
export const FEWEST_PATIENTS_A_CLASS = 4;
/** A rare class may well be one patient with this many spectra. */
const MOST_REPLICATES_OF_A_RARITY = 5;

function sizesBy(keys: string[]): (index: number) => number {
  const sizes = rollup(keys, ({ length }) => length, identifierKey);
  return (index) => sizes.get(identifierKey(keys[index])) ?? 0;
}

/**
 * Each of some distinct IDs after a cut, or as it is where the stem cannot be a person's. `CTRL_07` is the seventh patient
 * of a series: a person's stem has a number of its own or is one of many names, and does not make up most of a class.
 */
export function stemsOf(ids: string[], labels: string[], cut: Cut): string[] {
  const cuts = ids.map((id) => cut(id) || id);
  const ofOthers = new Set(cuts.filter((stem, i) => stem !== ids[i]).map(identifierKey));
  if (ofOthers.size === 0 || ofOthers.size === ids.length) return ids;
  // P_01 stays beside P_01.1, as whose stem it stands.
  const stems = cuts.map((stem, i) => (ofOthers.has(identifierKey(ids[i])) ? ids[i] : stem));
  const [inStem, inClass] = [sizesBy(stems), sizesBy(labels)];
  const isWord = (i: number): boolean => !/\d/.test(stems[i]);
  const words = countDistinct(stems.filter((_, i) => isWord(i) && inStem(i) > 1));
  const areNames = words >= FEWEST_PATIENTS_A_CLASS * countDistinct(labels);
  const isSeries = (i: number): boolean =>
    isWord(i) ? !areNames : inStem(i) > Math.max(inClass(i) / 2, MOST_REPLICATES_OF_A_RARITY);
  return stems.map((stem, i) => (isSeries(i) ? ids[i] : stem));
}

/** The first part of what a cut took from an ID. */
export const counterOf = (id: string, stem: string): string => /[\p{L}\d]+/u.exec(id.replace(stem, ''))?.[0] ?? '';
