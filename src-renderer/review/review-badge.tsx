import { Ban, FilePenLine, type LucideIcon, PenLine, RotateCcw, Signature } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SampleSummary } from '../../src-shared/api/samples.ts';
import type { ReviewState } from '../../src-shared/api/signatures.ts';
import { REPORT_MARKS } from '../../src-shared/report-marks.ts';
import { Badge } from '../ui/status.tsx';
import type { Tone } from '../ui/tone.ts';

export const REVIEW_DISPLAY: Record<ReviewState, { label: string; tone: Tone; icon: LucideIcon }> = {
  pending: { label: 'Not released', tone: 'neutral', icon: PenLine },
  repeat: { label: REPORT_MARKS.repeatOpen.title, tone: 'info', icon: RotateCcw },
  amended: { label: 'Sign again', tone: 'warn', icon: FilePenLine },
  released: { label: 'Released', tone: 'good', icon: Signature },
  rejected: { label: 'Rejected', tone: 'bad', icon: Ban },
  withdrawn: { label: 'Withdrawn', tone: 'bad', icon: Ban },
};

export function ReviewBadge({ review }: Pick<SampleSummary, 'review'>): ReactNode {
  const { label, ...look } = REVIEW_DISPLAY[review];
  return <Badge {...look}>{label}</Badge>;
}
