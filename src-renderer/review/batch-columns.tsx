import { RotateCcw, ShieldAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ReviewRow } from '../../src-shared/api/review.ts';
import { isInDoubt, isRepeatOpen, labelOfSample } from '../patients/sample-facts.ts';
import { ListedId, OutcomeBadge } from '../patients/sample-status.tsx';
import type { Column } from '../ui/data-table.tsx';
import { formatBrief, formatProbability } from '../ui/format.ts';
import { Badge } from '../ui/status.tsx';
import { ReviewBadge } from './review-badge.tsx';

const probabilityOf = ({ call, probabilities }: ReviewRow): number | null =>
  call !== null && Object.hasOwn(probabilities, call) ? probabilities[call] : null;

function ReviewCell(row: ReviewRow): ReactNode {
  const { review, obstacle, controlHolds } = row;
  if (review === 'released' && (isInDoubt(row) || isRepeatOpen(row))) {
    return (
      <Badge tone="warn" icon={isInDoubt(row) ? ShieldAlert : RotateCcw}>
        Released, {isInDoubt(row) ? 'in doubt' : 'repeating'}
      </Badge>
    );
  }
  if (review !== 'pending') return <ReviewBadge review={review} />;
  if (obstacle) return <span className="muted">Not ready</span>;
  if (controlHolds.length === 0) return row.repeat === 'unusable' ? 'Ready; its repeat failed' : 'Ready';
  return (
    <Badge tone="warn" icon={ShieldAlert}>
      Controls hold it
    </Badge>
  );
}

export const PATIENT_AND_RESULT: Column<ReviewRow>[] = [
  {
    header: 'Patient',
    sortBy: labelOfSample,
    cell: (row) => (
      <ListedId simulated={row.simulated}>
        {labelOfSample(row)} <span className="muted">{row.patientName}</span>
      </ListedId>
    ),
  },
  {
    header: 'Result',
    width: '8.5rem',
    sortBy: ({ call, status }) => call ?? status,
    cell: (row) => <OutcomeBadge sample={row} />,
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
    width: '10.5rem',
    sortBy: ({ review, obstacle, controlHolds }) => `${review} ${Number(!!obstacle)} ${controlHolds.length}`,
    cell: (row) => <ReviewCell {...row} />,
  },
];
