import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from './button.tsx';

/** Nothing while everything fits on one page. */
export function Pager(props: {
  offset: number;
  limit: number;
  total: number;
  labels?: [back: string, forward: string];
  onChange: (offset: number) => void;
}): ReactNode {
  const { offset, limit, total, labels = ['Newer', 'Older'], onChange } = props;
  if (offset === 0 && total <= limit) return null;
  return (
    <div className="row small muted">
      {Math.min(offset + 1, total)}–{Math.min(offset + limit, total)} of {total}
      <IconButton
        size="small"
        icon={ChevronLeft}
        label={labels[0]}
        disabled={offset === 0}
        onClick={() => onChange(offset - limit)}
      />
      <IconButton
        size="small"
        icon={ChevronRight}
        label={labels[1]}
        disabled={offset + limit >= total}
        onClick={() => onChange(offset + limit)}
      />
    </div>
  );
}
