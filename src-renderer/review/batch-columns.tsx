import { ShieldAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ReviewRow } from '../../src-shared/api/review.ts';
import { ListedId, SampleStatus } from '../patients/sample-status.tsx';
import type { Column } from '../ui/data-table.tsx';
import { formatBrief, formatProbability } from '../ui/format.ts';
import { Badge } from '../ui/status.tsx';
import { ReviewBadge } from './review-state.tsx';

export const labelOf = ({ patient, name }: Pick<ReviewRow, 'patient' | 'name'>): string =>
  name ? `${patient} (${name})` : patient;

const probabilityOf = ({ call, probabilities }: ReviewRow): number | null =>
  call !== null && Object.hasOwn(probabilities, call) ? probabilities[call] : null;

function Standing({ review, obstacle, controlHolds }: ReviewRow): ReactNode {
  if (review !== 'pending') return <ReviewBadge state={review} />;
  if (obstacle) return <span className="muted">Not ready</span>;
  if (controlHolds.length === 0) return 'Ready';
  return (
    <Badge tone="warn" icon={ShieldAlert}>
      Controls hold it
    </Badge>
  );
}

export const PATIENT_AND_RESULT: Column<ReviewRow>[] = [
  {
    header: 'Patient',
    sortBy: labelOf,
    cell: (row) => (
      <ListedId simulated={row.simulated}>
        {labelOf(row)} <span className="muted">{row.patientName}</span>
      </ListedId>
    ),
  },
  {
    header: 'Result',
    width: '8.5rem',
    sortBy: ({ call, status }) => call ?? status,
    cell: (row) => <SampleStatus sample={row} />,
  },
  {
    header: 'Probability',
    width: '6rem',
    numeric: true,
    sortBy: probabilityOf,
    cell: (row) => {
      const probability = probabilityOf(row);
      return probability !== null && formatProbability(probability);
    },
  },
];

export const BATCH_COLUMNS: Column<ReviewRow>[] = [
  ...PATIENT_AND_RESULT,
  { header: 'Measured', width: '5.75rem', sortBy: (row) => row.measuredAt, cell: (row) => formatBrief(row.measuredAt) },
  {
    header: 'Review',
    width: '9rem',
    sortBy: ({ review, obstacle, controlHolds }) => `${review} ${Number(!!obstacle)} ${controlHolds.length}`,
    cell: (row) => <Standing {...row} />,
  },
];
