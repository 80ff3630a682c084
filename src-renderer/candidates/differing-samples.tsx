import { type ReactNode, useState } from 'react';
import type { CandidateComparison } from '../../src-shared/api/candidates.ts';
import type { Outcome } from '../../src-shared/api/samples.ts';
import type { Difference } from '../../src-shared/compare-outcomes.ts';
import { labelOfSample } from '../patients/sample-facts.ts';
import { SampleDialog } from '../review/sample-dialog.tsx';
import { Button } from '../ui/button.tsx';
import { type Column, DataTable } from '../ui/data-table.tsx';
import { asSentences, formatBrief, formatCount, formatProbability } from '../ui/format.ts';
import { Panel } from '../ui/layout.tsx';
import { StatusBadge } from '../ui/status.tsx';

type Differing = CandidateComparison['differing'][number];

const DIFFERENCE_WORDS: Record<Difference, string> = {
  call: 'Call',
  flag: 'Flag',
  status: 'Status',
  value: 'Value',
};

function Answer({ outcome }: { outcome: Outcome }): ReactNode {
  const { call, probabilities, reasons } = outcome;
  const note = call === null ? asSentences(reasons) : formatProbability(probabilities[call]);
  return (
    <span title={note}>
      <StatusBadge {...outcome} /> <span className="muted">{note}</span>
    </span>
  );
}

const COLUMNS: Column<Differing>[] = [
  { header: 'Patient', sortBy: labelOfSample, cell: labelOfSample },
  { header: 'Measured', width: '5.75rem', sortBy: (one) => one.measuredAt, cell: (one) => formatBrief(one.measuredAt) },
  { header: 'Differs in', width: '5.5rem', cell: ({ difference }) => DIFFERENCE_WORDS[difference] },
  { header: 'Approved model', width: '1.6fr', cell: ({ approved }) => <Answer outcome={approved} /> },
  { header: 'Candidate', width: '1.6fr', cell: ({ candidate }) => <Answer outcome={candidate} /> },
  { header: 'Reference', width: '6rem', cell: ({ reference }) => reference },
];

/** `samples` may be only the first of `total`. */
export function DifferingSamples({ samples, total }: { samples: Differing[]; total: number }): ReactNode {
  const [opened, setOpened] = useState<Differing | null>(null);
  const openColumn: Column<Differing> = {
    header: 'Sample',
    width: '4.75rem',
    cell: (sample) => (
      <Button size="small" tabIndex={-1} onClick={() => setOpened(sample)}>
        Open
      </Button>
    ),
  };
  return (
    <Panel
      fill
      flush
      title={`They differ on ${formatCount(total, 'sample')}`}
      subtitle={samples.length < total && `The first ${samples.length} are listed.`}
    >
      <DataTable
        label="Differing samples"
        rows={samples}
        columns={[...COLUMNS, openColumn]}
        rowKey={({ testId }) => testId}
        rowHeight={2.25}
        onOpen={setOpened}
      />
      {opened && (
        <SampleDialog
          id={opened.id}
          testId={opened.testId}
          title={labelOfSample(opened)}
          onClose={() => setOpened(null)}
        />
      )}
    </Panel>
  );
}
