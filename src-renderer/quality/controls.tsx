import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { BenchGlance } from '../../src-shared/api/bench.ts';
import type { Control, ControlRun } from '../../src-shared/api/quality.ts';
import { identifierKey } from '../../src-shared/identifiers.ts';
import { useIsManager } from '../accounts/session.ts';
import { SampleDialog } from '../review/sample-dialog.tsx';
import { useCall } from '../station/queries.ts';
import { Button } from '../ui/button.tsx';
import { type Column, DataTable } from '../ui/data-table.tsx';
import { formatCount, formatDateTime, formatNumber, formatTime } from '../ui/format.ts';
import { Panel } from '../ui/layout.tsx';
import { PlainTable } from '../ui/plain-table.tsx';
import { navigate, useRoute } from '../ui/route.ts';
import { Badge, ErrorNotice, Notice } from '../ui/status.tsx';
import { TONE_ICONS } from '../ui/tone.ts';
import { ControlDialog, KIND_LABELS } from './control-dialog.tsx';
import { FailureDialog } from './failure-dialog.tsx';
import { LeveyJennings } from './levey-jennings.tsx';
import { VerdictBadge } from './verdict.tsx';

type ControlToday = Control & { today: ControlRun | null };

function Today({ today, required }: ControlToday): ReactNode {
  if (!today) {
    return required ? (
      <Badge tone="warn" icon={TONE_ICONS.warn}>
        Not measured
      </Badge>
    ) : (
      <span className="muted">Optional</span>
    );
  }
  return (
    <span className="row">
      <VerdictBadge {...today} /> {formatTime(today.time)} <span className="muted">{today.cause}</span>
    </span>
  );
}

const RUN_COLUMNS: Column<ControlRun>[] = [
  { header: 'Measured', width: '10rem', cell: ({ time }) => formatDateTime(time) },
  { header: 'Control', width: '8rem', sortBy: ({ code }) => code, cell: ({ code }) => code },
  { header: 'Lot', width: '7rem', cell: ({ lot }) => lot },
  { header: 'Score', width: '5rem', numeric: true, cell: ({ score }) => formatNumber(score) },
  { header: 'Verdict', width: '8rem', sortBy: ({ verdict }) => verdict, cell: (run) => <VerdictBadge {...run} /> },
  { header: 'Cause', cell: ({ cause }) => <span title={cause}>{cause}</span> },
  { header: 'Corrective action', cell: ({ action }) => action?.action },
];

export function Controls({ bench }: { bench: BenchGlance }): ReactNode {
  const { data, error } = useCall('controls.list', { benchId: bench.id });
  const isManager = useIsManager();
  const [dialog, setDialog] = useState<ReactNode>(null);
  const [, , shownId] = useRoute();
  if (!data) return <ErrorNotice error={error} />;
  const { controls, runs } = data;
  const onClose = (): void => setDialog(null);
  const edit = (control?: Control): void =>
    setDialog(<ControlDialog assayId={bench.assayId} {...{ control, onClose }} />);
  const lookInto = (run: ControlRun): void => setDialog(<FailureDialog {...{ run, onClose }} />);
  const showScans = ({ sampleId }: ControlRun): void => navigate('quality', 'controls', sampleId);
  const shown = runs.find(({ sampleId }) => String(sampleId) === shownId);
  const open = (run: ControlRun): void => (run.verdict === 'failed' ? lookInto(run) : showScans(run));
  const [unanswered, ...earlier] = runs.filter(({ verdict, action }) => verdict === 'failed' && !action);

  return (
    <>
      {unanswered && (
        <Notice
          tone="bad"
          title={`${unanswered.code} failed on ${formatDateTime(unanswered.time)}.`}
          actions={
            <Button size="small" onClick={() => lookInto(unanswered)}>
              See the results in doubt
            </Button>
          }
        >
          {unanswered.cause} No corrective action is recorded
          {earlier.length > 0 && `, nor for ${formatCount(earlier.length, 'earlier failure')}`}.
        </Notice>
      )}
      <Panel
        title="Today"
        subtitle="Measure a control like a patient’s sample, under its reserved ID."
        flush
        actions={
          isManager && (
            <Button size="small" icon={Plus} onClick={() => edit()}>
              Add a control
            </Button>
          )
        }
      >
        <PlainTable
          label="Controls"
          rows={controls}
          columns={[
            { header: 'Reserved ID', width: '9rem', cell: ({ code }) => <strong>{code}</strong> },
            { header: 'Kind', width: '7rem', cell: ({ kind, expectedClass }) => expectedClass ?? KIND_LABELS[kind] },
            { header: 'Lot', width: '9rem', cell: ({ lot }) => lot || <span className="muted">Not recorded</span> },
            { header: 'Replicates', width: '6rem', cell: ({ replicates }) => replicates },
            { header: 'Latest run today', cell: (control) => <Today {...control} /> },
            ...(isManager
              ? [
                  {
                    header: 'Change',
                    width: '5rem',
                    cell: (control: Control) => (
                      <Button size="small" aria-label={`Edit ${control.code}`} onClick={() => edit(control)}>
                        Edit
                      </Button>
                    ),
                  },
                ]
              : []),
          ]}
        />
      </Panel>
      <div className="columns">
        {controls
          .filter(({ kind }) => kind !== 'blank')
          .map(({ code }) => (
            <LeveyJennings
              key={code}
              code={code}
              runs={runs.filter((run) => identifierKey(run.code) === identifierKey(code))}
              onPick={open}
            />
          ))}
      </div>
      {runs.length > 0 && (
        <Panel title="Runs" subtitle="Enter, or a double click, opens one." flush>
          <DataTable
            label="Control runs"
            rows={runs}
            columns={[
              ...RUN_COLUMNS,
              {
                header: 'Spectra',
                width: '5rem',
                cell: (run) => (
                  <Button size="small" variant="quiet" tabIndex={-1} onClick={() => showScans(run)}>
                    Show
                  </Button>
                ),
              },
            ]}
            rowKey={({ sampleId }) => sampleId}
            onOpen={open}
            maxHeight={20}
          />
        </Panel>
      )}
      {dialog}
      {shown && (
        <SampleDialog
          id={shown.sampleId}
          title={`${shown.code}, ${formatDateTime(shown.time)}`}
          onClose={() => navigate('quality')}
        />
      )}
    </>
  );
}
