import { Check, ClipboardList, ListOrdered, Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { BenchView, WorklistItem } from '../../src-shared/api/bench.ts';
import type { CallInput } from '../../src-shared/api/contract.ts';
import { WORKLIST_PAGE } from '../../src-shared/api/counts.ts';
import type { SampleSummary } from '../../src-shared/api/samples.ts';
import { labelOfSample } from '../patients/sample-facts.ts';
import { ResultCell, resultsBeneath } from '../patients/panel-results.tsx';
import { ListedId, routeOfSample, SampleStatus } from '../patients/sample-status.tsx';
import { attempt, call } from '../station/client.ts';
import { useCall } from '../station/queries.ts';
import { SheetImportButton } from '../tables/sheet-import.tsx';
import { Button } from '../ui/button.tsx';
import { type Beneath, type Column, DataTable } from '../ui/data-table.tsx';
import { formatBrief, formatCount } from '../ui/format.ts';
import { EmptyState, Tabs } from '../ui/layout.tsx';
import { Pager } from '../ui/pager.tsx';
import { href, navigate } from '../ui/route.ts';
import { Badge, Notice, ResearchUseNote } from '../ui/status.tsx';
import { toast } from '../ui/toasts.tsx';
import { useBenchDesk } from './bench-desk.tsx';

export function Queue({ view }: { view: BenchView }): ReactNode {
  const [offset, setOffset] = useState(0);
  const { data: worklist } = useCall('worklist.get', { offset }, { keepPrevious: true });
  const { data: repeats = [] } = useCall('review.repeatsWanted', { benchId: view.id });
  const { total = 0, toDo: left = 0, items = [], lastClearance = null } = worklist ?? {};
  if (offset > 0 && offset >= total) setOffset(0);
  const pager = (
    <Pager offset={offset} limit={WORKLIST_PAGE} total={total} onChange={setOffset} labels={['Previous', 'Next']} />
  );
  return (
    <section className="panel fill bench-queue" aria-label="Queue and worklist">
      <Tabs
        fill
        label="Queue or worklist"
        tabs={[
          {
            id: 'queue',
            label: 'Queue',
            content: (
              <>
                <RepeatsWanted samples={repeats} />
                <RecentSamples samples={view.queue} />
              </>
            ),
          },
          {
            id: 'worklist',
            label: <>Worklist {left > 0 && <Badge>{left} to do</Badge>}</>,
            content: <Worklist items={items} lastClearance={lastClearance} pager={pager} />,
          },
        ]}
      />
      <footer className="panel-footer">
        <ResearchUseNote />
      </footer>
    </section>
  );
}

function RepeatsWanted({ samples }: { samples: SampleSummary[] }): ReactNode {
  const { place } = useBenchDesk();
  if (samples.length === 0) return null;
  return (
    <div className="repeats-wanted scroll">
      <Notice tone="warn" title="Measure again:">
        <ul className="plain-list">
          {samples.map((sample) => (
            <li key={sample.id} className="row">
              <span className="fill">
                <strong>{labelOfSample(sample)}</strong> <span className="muted">{sample.repeatReason}</span>
              </span>
              <Button
                aria-label={`Put on ${labelOfSample(sample)}`}
                onClick={() => place({ patient: sample.patient, sample: sample.name })}
              >
                Put on
              </Button>
            </li>
          ))}
        </ul>
      </Notice>
    </div>
  );
}

const QUEUE_COLUMNS: Column<SampleSummary>[] = [
  {
    header: 'Patient',
    cell: (sample) => (
      <ListedId simulated={sample.simulated}>
        <a className="queue-link" href={href(...routeOfSample(sample))} tabIndex={-1} title={sample.patient}>
          {sample.patient}
        </a>
      </ListedId>
    ),
  },
  { header: 'Result', width: '9.75rem', cell: (sample) => <ResultCell sample={sample} /> },
  {
    header: 'Time',
    width: '3.875rem',
    numeric: true,
    cell: ({ startedAt }) => <span className="muted">{formatBrief(startedAt)}</span>,
  },
];

const queueResults = (sample: SampleSummary): Beneath => resultsBeneath(sample, SampleStatus);

function RecentSamples({ samples }: { samples: SampleSummary[] }): ReactNode {
  if (samples.length === 0) {
    return (
      <EmptyState icon={ListOrdered} title="No samples yet">
        Each sample appears here with its first scan.
      </EmptyState>
    );
  }
  return (
    <DataTable
      label="Queue"
      rows={samples}
      columns={QUEUE_COLUMNS}
      beneath={queueResults}
      rowKey={({ id }) => id}
      rowHeight={2.25}
      onOpen={(sample) => navigate(...routeOfSample(sample))}
    />
  );
}

const WORKLIST_COLUMNS: Column<WorklistItem>[] = [
  { header: 'Patient', cell: ({ patient, name }) => <span title={name}>{patient}</span> },
  { header: 'Sample', cell: ({ sample }) => sample },
  {
    header: 'State',
    width: '5rem',
    cell: ({ measured }) =>
      measured ? (
        <Badge tone="good" icon={Check}>
          Done
        </Badge>
      ) : (
        <Badge>To do</Badge>
      ),
  },
];

const worklistKey = ({ patient, sample }: WorklistItem): string => JSON.stringify([patient, sample]);

async function importWorklist(sheet: CallInput<'worklist.import'>): Promise<void> {
  toast(`${formatCount(await call('worklist.import', sheet), 'sample')} imported into the worklist.`);
}

const restoreWorklist = (clearance: number): void =>
  attempt(call('worklist.restore', { clearance }), 'The worklist is back.');

async function clearWorklist(): Promise<void> {
  const clearance = await call('worklist.clear', {});
  toast('The worklist is cleared.', { undo: () => restoreWorklist(clearance) });
}

interface WorklistProps {
  items: WorklistItem[];
  lastClearance: number | null;
  pager: ReactNode;
}

function Worklist({ items, lastClearance, pager }: WorklistProps): ReactNode {
  const { place } = useBenchDesk();
  const [activeKey, setActiveKey] = useState<string | null>(null);
  const active = items.find((item) => worklistKey(item) === activeKey);
  if (activeKey !== null && !active) setActiveKey(null);
  const importButton = (
    <SheetImportButton size="small" preview={(sheet) => call('worklist.preview', sheet)} store={importWorklist}>
      Import a worklist
    </SheetImportButton>
  );
  if (items.length === 0) {
    return (
      <EmptyState
        icon={ClipboardList}
        title="No worklist"
        actions={
          <>
            {importButton}
            {lastClearance !== null && (
              <Button size="small" icon={Undo2} onClick={() => restoreWorklist(lastClearance)}>
                Undo Clear
              </Button>
            )}
          </>
        }
      >
        Import a CSV or Excel file with a patient column, and a sample column if tubes have their own IDs. Other IDs
        then wait in the Inbox.
      </EmptyState>
    );
  }
  return (
    <>
      <DataTable
        label="Worklist"
        rows={items}
        columns={WORKLIST_COLUMNS}
        rowKey={worklistKey}
        rowHeight={2.25}
        activeKey={activeKey}
        onActiveChange={(item) => setActiveKey(worklistKey(item))}
        onOpen={(item) => place(item)}
      />
      <footer className="panel-footer row wrap">
        <Button size="small" disabled={!active} onClick={() => active && place(active)}>
          Put on
        </Button>
        {importButton}
        <Button size="small" onClick={() => attempt(clearWorklist())}>
          Clear
        </Button>
        {pager}
      </footer>
    </>
  );
}
