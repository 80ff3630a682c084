import { groups } from 'd3-array';
import { identifierKey } from '../../identifiers.ts';
import { Refusal } from '../../refusal.ts';
import { wordsFor } from '../../target-words.ts';
import { withoutPending } from '../tables/counts.ts';
import { type Import, OpenQuestion } from '../tables/preview.ts';
import type { DraftRow } from './cohort-rows.ts';
import { groupReplicates } from './group-replicates.ts';

const specimenKey = ({ patient, sample }: DraftRow): string => identifierKey(`${patient}\0${sample}`);

/** People write a sample's label once, beside the first of its replicates. */
function withSharedLabels<Row extends DraftRow>(rows: Row[]): Row[] {
  const labels = new Map(rows.filter(({ label }) => label).map((row) => [specimenKey(row), row.label]));
  return rows.map((row) => (row.label ? row : { ...row, label: labels.get(specimenKey(row)) ?? '' }));
}

/** Where IDs recur from class to class, only the user knows whether each class counts from 1 or the samples are paired. */
function withSharedIds<Row extends DraftRow>(rows: Row[], { choices, preview }: Import): Row[] {
  const { sharedIds, quantity } = choices;
  const twice = quantity ? 'has two values' : 'occurs in two classes';
  if (sharedIds === 'different-people') {
    preview.notes.push(`An ID that ${twice} is taken for two people.`);
    return rows.map((row) => ({ ...row, patient: `${row.label}/${row.patient}` }));
  }
  if (sharedIds === 'same-person') {
    preview.notes.push(`An ID that ${twice} is taken for one person with a sample of each.`);
    return rows.map((row) => ({ ...row, sample: `${row.sample ?? row.patient}/${row.label}` }));
  }
  const specimens = groups(rows, specimenKey, ({ label }) => identifierKey(label));
  const shared = specimens.filter(([, byLabel]) => byLabel.length > 1);
  // A few are slips, which are to be corrected.
  if (shared.length < 3 || shared.length < specimens.length / 4) return rows;
  const [first, second] = shared[0][1].map(([, [row]]) => row);
  const example = `${first.patient} is "${first.label}" in ${first.source} and "${second.label}" in ${second.source}`;
  throw new OpenQuestion(
    'sharedIds',
    quantity
      ? `${shared.length} IDs have more than one value: ${example}. Say whether such an ID is one person with several samples, or different people.`
      : `${shared.length} IDs occur in more than one class: ${example}. Say whether such an ID is one person, or each class numbers its own.`,
  );
}

/** The rows that go into the cohort, each with its patient: replicates are grouped, and pending diagnoses left out. */
export function identifyRows<Row extends DraftRow>(drafts: Row[], pass: Import): Row[] {
  if (pass.choices.unlabelled) return drafts.map((row) => ({ ...row, label: '' }));
  const grouped = withSharedLabels(groupReplicates(drafts, pass));
  const rows = withoutPending(grouped, pass);
  if (rows.length === 0) throw new Refusal(`No spectrum has a ${wordsFor(pass.choices).reference}.`);
  return withSharedIds(rows, pass);
}
