import { extent, groups } from 'd3-array';
import type { ImportPreview } from '../../api/tables.ts';
import { countDistinct, identifierKey } from '../../identifiers.ts';
import { isReferenceValue, referenceValue, whyNotNumbers } from '../../learn/reference-values.ts';
import type { Quantity } from '../../quantity.ts';
import { listed } from '../refusals.ts';
import { isPending } from './pending-labels.ts';
import { type Import, OpenQuestion } from './preview.ts';

interface Entry {
  patient: string | null;
  sample: string | null;
}

interface LabelledEntry extends Entry {
  label: string;
  source: string;
}

const MOST_LISTED = 200;
const MOST_NUMBERED_CLASSES = 12;

const countOf = (ids: (string | null)[]): number => countDistinct(ids.flatMap((id) => id || []));

const whoseOf = ({ patient, sample, source }: LabelledEntry): string => patient ?? sample ?? source;

export function countEntries(entries: Entry[], { counts }: ImportPreview): void {
  const samples = entries.map(({ patient, sample }) => sample && `${patient}\0${sample}`);
  counts.patients = countOf(entries.map(({ patient }) => patient)) || undefined;
  counts.samples = countOf(samples) || undefined;
}

/** A quantity's numbers are shown by their range. Any other text must be corrected, or left out by choice. */
function checkValues(rows: LabelledEntry[], quantity: Quantity, preview: ImportPreview): void {
  preview.labels = preview.labels.filter(({ label, pending }) => pending || !isReferenceValue(label));
  const problem = whyNotNumbers(rows, quantity);
  if (problem) throw new OpenQuestion('pending', problem);
  const values = extent(rows, ({ label }) => referenceValue(label));
  preview.values = values[0] === undefined ? null : values;
}

/** Counts each label's patients, and gives the entries whose diagnosis is in. The others are listed. */
export function withoutPending<Row extends LabelledEntry>(rows: Row[], { choices, preview }: Import): Row[] {
  const byLabel = groups(rows, ({ label }) => identifierKey(label)).map(([, members]) => members);
  preview.labels = byLabel.map((members) => ({
    label: members[0].label,
    patients: countOf(members.map(whoseOf)),
    pending: isPending(members[0].label, choices),
  }));
  const pending = new Set(byLabel.filter((_, i) => preview.labels[i].pending).flat());
  preview.labels.sort((a, b) => Number(a.pending) - Number(b.pending) || a.label.localeCompare(b.label));
  const named = groups(pending, whoseOf).map(([whose, [{ source }]]) =>
    whose === source ? source : `${whose} (${source})`,
  );
  const { quantity } = preview;
  if (named.length > 0)
    preview.notes.push(
      `Left out, as ${quantity ? 'they have no reference value' : 'their diagnosis is pending'}: ${listed(named, MOST_LISTED)}.`,
    );
  const kept = rows.filter((row) => !pending.has(row));
  if (quantity) checkValues(kept, quantity, preview);
  else if (preview.labels.filter(({ label }) => isReferenceValue(label)).length > MOST_NUMBERED_CLASSES)
    preview.warnings.push(
      'Each of these numbers would be a class of its own. Measured values need an assay of a quantity.',
    );
  return kept;
}
