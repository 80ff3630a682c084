import { group, groups, rollup, sum } from 'd3-array';
import { identifierKey } from '../../identifiers.ts';
import { listed } from '../refusals.ts';
import type { Import } from '../tables/preview.ts';
import type { DraftRow } from './cohort-rows.ts';

/** `_rep2`, `-run b` or ` scan 3`, anywhere in a name. */
const REPLICATE_WORD =
  /(?:^|[\s_.-]+|(?<=\d))(?:rep(?:licate|lica)?|run|scan|spot|drop|r)[\s_.-]*(?:\d{1,3}|[a-z])(?![a-z\d])/i;
/** `_2`, `.b`, ` (2)`, or a letter after a number. */
const COUNTER = /(?:[\s_.#/-]+(?:\d+|[a-z]|[ivx]{1,4})|\s*\(\d+\)|(?<=\d)[a-z])$/i;

/** Mixed groups are this much rarer than chance would make them, where the groups are patients. */
const SLIPS = 0.2;
/** A class may come from a few named sites, but hardly from this many. */
const FEWEST_NAMES_A_CLASS = 4;
/** A rare class, or "pending", may well be one patient with this many spectra. */
const MOST_REPLICATES_OF_A_RARITY = 5;

/**
 * Whether rows with the same key look like one patient's: there are many such groups, and each has one diagnosis.
 * The classes themselves, or sites with mixed diagnoses, do not.
 */
export function groupsLikePatients(keys: string[], labels: string[]): boolean {
  const byKey = groups(keys.keys(), (row) => identifierKey(keys[row])).map(([, rows]) => rows);
  const shares = [...group(labels, identifierKey).values()].map(({ length }) => length / labels.length);
  const mixed = byKey.filter((rows) => new Set(rows.map((row) => identifierKey(labels[row]))).size > 1).length;
  const mixedByChance = sum(byKey, ({ length }) => 1 - sum(shares, (share) => share ** length));
  const repeating = byKey.filter(({ length }) => length > 1).length;
  return byKey.length > 2 * shares.length && repeating >= 2 && mixed <= SLIPS * mixedByChance;
}

/** Without what every name ends in, such as an extension or `_abs`. */
function withoutCommonEnding(ids: string[]): string[] {
  const ending = /[\s_.-]\p{L}{2,}$/u.exec(ids[0])?.[0].toLowerCase();
  const isCommon = ending && ids.every((id) => id.toLowerCase().endsWith(ending));
  return isCommon ? withoutCommonEnding(ids.map((id) => id.slice(0, -ending.length))) : ids;
}

/** Each ID without its last counter. One that is itself the stem of others stays, as P_01 does beside P_01.1. */
function stemsOf(ids: string[]): string[] {
  const names = withoutCommonEnding(ids);
  const hasWords = names.filter((name) => REPLICATE_WORD.test(name)).length > names.length / 2;
  const stems = names.map((name) => name.replace(hasWords ? REPLICATE_WORD : COUNTER, '').replace(/^[\s_.-]+/, ''));
  const ofOthers = new Set(stems.filter((stem, row) => stem !== names[row]).map(identifierKey));
  return stems.map((stem, row) => (stem === '' || ofOthers.has(identifierKey(names[row])) ? names[row] : stem));
}

/**
 * `CTRL_07` is the seventh patient of a series, and no replicate. A stem stands for a person if it has a number of its
 * own, or is one of many names; and a person does not make up most of a class.
 */
function withoutSeries(rows: DraftRow[], stems: string[]): string[] {
  const idsBy = (keys: string[]): ((row: number) => number) => {
    const counts = rollup(
      rows.keys(),
      (members) => countOf(members.map((row) => rows[row].patient)),
      (row) => keys[row],
    );
    return (row) => counts.get(keys[row]) ?? 0;
  };
  const labels = rows.map(({ label }) => identifierKey(label));
  const [inStem, inClass] = [idsBy(stems.map(identifierKey)), idsBy(labels)];
  const isWord = (row: number): boolean => !/\d/.test(stems[row]);
  const words = countOf(stems.filter((_, row) => isWord(row) && inStem(row) > 1));
  const areNames = words >= FEWEST_NAMES_A_CLASS * countOf(labels);
  const isSeries = (row: number): boolean =>
    isWord(row) ? !areNames : inStem(row) > Math.max(inClass(row) / 2, MOST_REPLICATES_OF_A_RARITY);
  return stems.map((stem, row) => (isSeries(row) ? rows[row].patient : stem));
}

/** Rows whose replicates count up from the start belong together, whatever their IDs. */
function runsOf(rows: DraftRow[]): string[] | null {
  const numbers = rows.map(({ replicate }) => Number(replicate ?? NaN));
  if (!numbers.every((number, row) => number === numbers[0] || number === numbers[row - 1] + 1)) return null;
  let first = 0;
  return rows.map((_, row) => rows[numbers[row] === numbers[0] ? (first = row) : first].patient);
}

const countOf = (ids: string[]): number => new Set(ids.map(identifierKey)).size;

interface Grouping {
  patients: string[] | null;
  by: string;
}

function nextGrouping(rows: DraftRow[], hasDiagnosis: (row: DraftRow) => boolean): Grouping | undefined {
  const ids = rows.map(({ patient }) => patient);
  const isIdPerRow = countOf(ids) === rows.length;
  const samples = rows.map(({ sample, patient }) => sample ?? patient);
  const candidates: Grouping[] = [
    { by: 'their names', patients: withoutSeries(rows, stemsOf(ids)) },
    { by: 'their sample IDs', patients: isIdPerRow ? samples : null },
    { by: 'their replicate numbers', patients: isIdPerRow ? runsOf(rows) : null },
  ];
  // Each ID has one voice, however many rows it has.
  const voices = groups(rows.keys(), (row) => identifierKey(ids[row])).flatMap(
    ([, members]) => members.find((row) => hasDiagnosis(rows[row])) ?? [],
  );
  const labels = voices.map((row) => rows[row].label);
  return candidates.find(
    ({ patients }) =>
      patients !== null &&
      groupsLikePatients(
        voices.map((row) => patients[row]),
        labels,
      ),
  );
}

/**
 * Replicates that pass as patients sit on both sides of a split, and any model then scores well. So IDs that only
 * number one patient's spectra give way to that patient.
 */
export function groupReplicates<Row extends DraftRow>(
  drafts: Row[],
  hasDiagnosis: (row: DraftRow) => boolean,
  { choices, preview }: Import,
): Row[] {
  if (choices.idsArePatients) return drafts;
  let rows = drafts;
  for (let found = nextGrouping(rows, hasDiagnosis); found?.patients; found = nextGrouping(rows, hasDiagnosis)) {
    const { patients, by } = found;
    const ids = rows.map(({ patient }) => patient);
    const example = groups(ids.keys(), (row) => patients[row]).find(
      ([, some]) => ids[some[0]] !== ids[some.at(-1) ?? 0],
    );
    const named = [...new Set(example?.[1].map((row) => ids[row]))];
    preview.grouped = true;
    preview.notes.push(
      `By ${by}, the ${countOf(ids)} IDs belong to ${countOf(patients)} patients: ${listed(named, 3)} are taken as patient ${example?.[0]}.`,
    );
    // An ID with replicates of its own is a sample. One with a single spectrum is a replicate.
    const areSamples = rows === drafts && countOf(ids) < ids.length;
    const isOwnSample = countOf(rows.map(({ sample }) => sample ?? '')) === rows.length;
    rows = rows.map((row, i) => ({
      ...row,
      patient: patients[i],
      sample: isOwnSample ? null : (row.sample ?? (areSamples ? row.patient : null)),
    }));
  }
  return rows;
}
