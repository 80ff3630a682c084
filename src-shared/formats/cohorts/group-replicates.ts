import { group, groups, sum } from 'd3-array';
import { commonest } from '../../commonest.ts';
import { countDistinct, identifierKey } from '../../identifiers.ts';
import { wordsFor } from '../../target-words.ts';
import { listed, quoted } from '../refusals.ts';
import { agree } from '../tables/candidates.ts';
import { chosenUse } from '../tables/column-roles.ts';
import { headingRank } from '../tables/headings.ts';
import { isPending } from '../tables/pending-labels.ts';
import { type Import, OpenQuestion } from '../tables/preview.ts';
import type { DraftRow } from './cohort-rows.ts';
import { counterOf, CUTS, FEWEST_PATIENTS_A_CLASS, stemsOf, withoutLastPart } from './name-stems.ts';

/** Mixed groups are this much rarer than chance would make them, where the groups are patients. */
const SLIPS = 0.2;
/** Nearly every patient has the usual number of replicates, while sites and days recruit as they can. */
const USUAL_SHARE = 0.7;

/** The patient of each ID. */
interface Grouping {
  patients: string[];
  by: string;
  /** Whether the groups can hardly be sites or days that recruited one class each. */
  isSure: boolean;
}

/** Each ID once, with its first row and its diagnosis. That is empty while it is pending. */
interface Ids {
  ids: string[];
  labels: string[];
  /** The labels again, but all of a quantity's values are one class. */
  classes: string[];
  rows: DraftRow[];
}

/** Whether IDs with the same key look like one patient's: there are many such groups, and each has one diagnosis. */
function groupsLikePatients(keys: string[], { labels, classes }: Ids): boolean {
  const known = [...keys.keys()].filter((i) => labels[i] !== '');
  const byKey = groups(known, (i) => identifierKey(keys[i])).map(([, members]) => members.map((i) => labels[i]));
  const shares = [...group(known, (i) => identifierKey(labels[i])).values()].map(({ length }) => length / known.length);
  const repeating = byKey.filter(({ length }) => length > 1);
  const mixed = repeating.filter((members) => countDistinct(members) > 1).length;
  const mixedByChance = sum(repeating, ({ length }) => 1 - sum(shares, (share) => share ** length));
  const areMany = byKey.length > 2 * countDistinct(classes.filter(Boolean));
  return areMany && repeating.length >= 2 && mixed <= SLIPS * mixedByChance;
}

/** Replicates count 1, 2, 3 for one patient after another, or are equally many for nearly all. */
function countLikeReplicates({ ids, classes }: Ids, stems: string[]): boolean {
  const counters = ids.map((id, i) => counterOf(id, stems[i]));
  const sizes = groups(stems, identifierKey).map(([, { length }]) => length);
  const usual = commonest(sizes) ?? 0;
  const restart = countDistinct(counters) <= ids.length / 2 && !counters.some((counter) => /^0\d/.test(counter));
  const areEven = sizes.filter((size) => size === usual).length >= USUAL_SHARE * sizes.length;
  const areMany = sizes.length >= FEWEST_PATIENTS_A_CLASS * countDistinct(classes.filter(Boolean));
  return (restart && areMany) || (areEven && usual > 1 && sizes.length >= 2 * usual);
}

/** Rows whose replicates count up from the start belong together, whatever their IDs. */
function runsOf({ ids, rows }: Ids): string[] {
  const numbers = rows.map(({ replicate }) => Number(replicate ?? NaN));
  if (!numbers.every((number, i) => number === numbers[0] || number === numbers[i - 1] + 1)) return ids;
  let first = 0;
  return ids.map((_, i) => ids[numbers[i] === numbers[0] ? (first = i) : first]);
}

/** `P01_N` and `P01_T` end in their class. They become one ID in two classes, about which the user is asked. */
function pairsOf({ ids, labels }: Ids): Grouping | undefined {
  const patients = ids.map(withoutLastPart);
  const endings = ids.map((id, i) => counterOf(id, patients[i]));
  const arePaired = countDistinct(patients) <= 0.75 * ids.length && patients.every((stem) => /\d/.test(stem));
  return arePaired && agree(endings, labels) ? { patients, by: 'their names', isSure: true } : undefined;
}

function findGrouping(distinct: Ids, isIdPerRow: boolean): Grouping | undefined {
  const { ids, classes, rows } = distinct;
  const fits = (patients: string[]): boolean => patients !== ids && groupsLikePatients(patients, distinct);
  for (const cut of CUTS) {
    const patients = stemsOf(ids, classes, cut);
    if (fits(patients)) return { patients, by: 'their names', isSure: countLikeReplicates(distinct, patients) };
  }
  const byColumn = [
    { patients: rows.map(({ sample, patient }) => sample ?? patient), by: 'their sample IDs', isSure: true },
    { patients: runsOf(distinct), by: 'their replicate numbers', isSure: true },
  ];
  return (isIdPerRow ? byColumn.find(({ patients }) => fits(patients)) : undefined) ?? pairsOf(distinct);
}

function idsOf(drafts: DraftRow[], { choices }: Import): Ids {
  const members = groups(drafts, ({ patient }) => identifierKey(patient)).map(([, some]) => some);
  const labels = members.map((some) => some.find(({ label }) => !isPending(label, choices))?.label ?? '');
  return {
    ids: members.map(([{ patient }]) => patient),
    labels,
    classes: choices.quantity ? labels.map(() => 'value') : labels,
    rows: members.map(([first]) => first),
  };
}

/** The heading of the patient column, and whether that or the user says that it holds patients. */
function patientColumn({ choices, preview }: Import): { heading: string; isSure: boolean } {
  const { heading = '' } =
    preview.tables.flatMap(({ columns }) => columns).findLast(({ use }) => use === 'patient') ?? {};
  return { heading, isSure: headingRank(heading, 'patient') === 0 || chosenUse(choices, heading) !== undefined };
}

/** A mere "ID" that differs on every spectrum may number the spectra, while another column holds the patient. */
function checkNoBetterId(distinct: Ids, pass: Import): void {
  const { rows } = distinct;
  const { heading, isSure } = patientColumn(pass);
  const better = Object.keys(isSure ? {} : rows[0].extras).find((name) => {
    const values = rows.map(({ extras }) => extras[name] ?? '');
    return (
      !chosenUse(pass.choices, name) &&
      countDistinct(values) <= rows.length / 1.5 &&
      groupsLikePatients(values, distinct)
    );
  });
  if (better === undefined) return;
  throw new OpenQuestion(
    'patient',
    `Every spectrum has an ID of its own${heading && ` in ${quoted(heading)}`}, but ${quoted(better)} groups them as replicates would be grouped. Choose the patient ID column.`,
  );
}

/** Such as "P01_1, P01_2 and 3 more", and "P01". */
function exampleOf(ids: string[], patients: string[]): [members: string, patient: string] {
  const [patient = '', members = []] =
    groups(ids.keys(), (i) => patients[i]).find(([, { length }]) => length > 1) ?? [];
  const named = members.map((i) => ids[i]);
  return [listed(named, 3), patient];
}

function regrouped<Row extends DraftRow>(rows: Row[], ids: string[], patients: string[], areSamples: boolean): Row[] {
  const patientOf = new Map(ids.map((id, i) => [identifierKey(id), patients[i]]));
  const isSamplePerRow = countDistinct(rows.map(({ sample }) => sample ?? '')) === rows.length;
  return rows.map((row) => ({
    ...row,
    patient: patientOf.get(identifierKey(row.patient)) ?? row.patient,
    sample: isSamplePerRow ? null : (row.sample ?? (areSamples ? row.patient : null)),
  }));
}

/**
 * Replicates that pass as patients sit on both sides of a split, and any model then scores well. So IDs that only
 * number one patient's spectra give way to that patient. Where they may as well number a site's patients, it asks.
 */
export function groupReplicates<Row extends DraftRow>(drafts: Row[], pass: Import): Row[] {
  const { choices, preview } = pass;
  if (choices.idsArePatients) return drafts;
  for (let rows = drafts; ;) {
    const distinct = idsOf(rows, pass);
    const isAsGiven = rows === drafts;
    const isIdPerRow = countDistinct(rows.map(({ patient, label }) => `${patient}\0${label}`)) === rows.length;
    // IDs that come with replicates of their own are at least samples.
    const areSamples = isAsGiven && !isIdPerRow;
    const isAnswered = isAsGiven && choices.idsArePatients === false;
    if (areSamples && !isAnswered && patientColumn(pass).isSure) return rows;
    const found = findGrouping(distinct, isIdPerRow);
    if (!found && isIdPerRow) checkNoBetterId(distinct, pass);
    if (!found || !(found.isSure || isAsGiven)) return rows;
    const [members, patient] = exampleOf(distinct.ids, found.patients);
    if (!isAnswered && (areSamples || !found.isSure)) {
      throw new OpenQuestion(
        'idsArePatients',
        `${members} have one ${wordsFor(choices).reference}, as do the other IDs that begin alike. Say whether they are different people, or all patient ${patient}.`,
      );
    }
    preview.grouped = true;
    preview.notes.push(
      `By ${found.by}, the ${distinct.ids.length} IDs belong to ${countDistinct(found.patients)} patients: ${members} are taken as patient ${patient}.`,
    );
    rows = regrouped(rows, distinct.ids, found.patients, areSamples);
  }
}
