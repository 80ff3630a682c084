import { Ban, Check, Undo2, UserRoundPen } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import type { SampleDetail, Scan } from '../../src-shared/api/samples.ts';
import type { ScanEvidence } from '../../src-shared/quality/evidence.ts';
import { SpectraChart } from '../charts/spectra-chart.tsx';
import { attempt, call } from '../station/client.ts';
import { Button } from '../ui/button.tsx';
import { type Column, DataTable } from '../ui/data-table.tsx';
import { ReasonPrompt } from '../ui/dialog.tsx';
import { formatCount, formatTime } from '../ui/format.ts';
import { Panel } from '../ui/layout.tsx';
import { Badge } from '../ui/status.tsx';
import { toast } from '../ui/toasts.tsx';
import { type SampleAddress, SampleAddressFields } from './sample-address.tsx';
import { useScanLines } from './scan-lines.ts';

type ScanRow = Scan & { evidence: ScanEvidence | undefined };

function ScanUse({ scan: { state, evidence } }: { scan: ScanRow }): ReactNode {
  if (state === 'excluded')
    return (
      <Badge tone="bad" icon={Ban}>
        Excluded
      </Badge>
    );
  if (state === 'superseded') return <Badge>Overwritten</Badge>;
  if (evidence?.used)
    return (
      <Badge tone="good" icon={Check}>
        Used
      </Badge>
    );
  return <span className="muted">{evidence?.drying ? `Not used, ${evidence.drying}` : 'Not used'}</span>;
}

const COLUMNS: Column<ScanRow>[] = [
  {
    header: 'File',
    width: '3fr',
    cell: ({ files }) => (
      <span title={files.map(({ path, format }) => `${path} (${format})`).join('\n')}>
        {files[0]?.path}{' '}
        {files.length > 1 && <span className="muted">and {formatCount(files.length - 1, 'copy', 'copies')}</span>}
      </span>
    ),
  },
  { header: 'Replicate', width: '5rem', numeric: true, cell: ({ replicate }) => replicate ?? '–' },
  { header: 'Time', width: '4rem', numeric: true, cell: ({ time }) => formatTime(time) },
  { header: 'State', width: '8rem', cell: (scan) => <ScanUse scan={scan} /> },
  {
    header: 'Correction',
    width: '2fr',
    cell: ({ correction }) =>
      correction && (
        <span title={correction.reason}>
          {correction.action === 'reassigned' && 'Moved here: '}
          {correction.reason}
        </span>
      ),
  },
];

const undo = (ids: number[]): void => attempt(call('scans.undo', { ids }), 'Undone. The result follows.');

export function ScanList({ sample }: { sample: SampleDetail }): ReactNode {
  const [ticks, setTicks] = useState<ReadonlySet<number>>(new Set());
  const [activeId, setActiveId] = useState<number | null>(null);
  const [prompt, setPrompt] = useState<'exclude' | 'reassign' | null>(null);
  const [address, setAddress] = useState<SampleAddress>({ patient: '' });

  const judged = new Map(
    sample.evidence?.replicates.flatMap(({ number, scans }) =>
      scans.map((evidence) => [evidence.id, { evidence, number }] as const),
    ),
  );
  const rows = sample.scans.map((scan) => ({
    ...scan,
    replicate: judged.get(scan.id)?.number ?? scan.replicate,
    evidence: judged.get(scan.id)?.evidence,
  }));
  const ticked = rows.filter(({ id }) => ticks.has(id));
  const targets = ticked.length > 0 ? ticked : rows.filter(({ id }) => id === activeId);
  const ids = targets.map(({ id }) => id);
  const counted = formatCount(ids.length, 'scan');

  function corrected(message: string): void {
    setTicks(new Set());
    toast(message, { undo: () => undo(ids) });
  }
  async function exclude(reason: string): Promise<void> {
    await call('scans.exclude', { ids, reason });
    corrected(`${counted} excluded.`);
  }
  async function reassign(reason: string): Promise<void> {
    await call('scans.reassign', { ids, ...address, reason });
    corrected(`${counted} moved to ${address.patient}.`);
  }

  const actions = (
    <>
      <Button
        size="small"
        icon={Ban}
        disabled={!targets.some(({ state }) => state === 'counted')}
        onClick={() => setPrompt('exclude')}
      >
        Exclude
      </Button>
      <Button size="small" icon={UserRoundPen} disabled={ids.length === 0} onClick={() => setPrompt('reassign')}>
        Reassign
      </Button>
      <Button
        size="small"
        icon={Undo2}
        disabled={ids.length === 0 || targets.some(({ correction }) => !correction)}
        onClick={() => undo(ids)}
      >
        Undo correction
      </Button>
    </>
  );
  return (
    <>
      <Panel
        fill
        flush
        title={formatCount(rows.length, 'scan')}
        subtitle={ticked.length > 0 ? `${ticked.length} ticked` : 'Choose a scan to see or correct it'}
        actions={actions}
      >
        <DataTable
          label="Scans"
          rows={rows}
          columns={COLUMNS}
          rowKey={({ id }) => id}
          activeKey={activeId}
          onActiveChange={({ id }) => setActiveId(id)}
          selection={{ keys: ticks, onChange: setTicks }}
        />
      </Panel>
      {rows.some(({ id }) => id === activeId) && activeId !== null && <ScanPlot sample={sample} id={activeId} />}
      {prompt === 'exclude' && (
        <ReasonPrompt
          title={`Exclude ${counted}?`}
          confirmLabel="Exclude"
          suggestions={['Bubble in the drop', 'Crystal not clean', 'Sample was moved']}
          onConfirm={exclude}
          onClose={() => setPrompt(null)}
        >
          <p>An excluded scan is kept but no longer counts, and the result is worked out again. This can be undone.</p>
        </ReasonPrompt>
      )}
      {prompt === 'reassign' && (
        <ReasonPrompt
          title={`Move ${counted} from ${sample.patient}`}
          confirmLabel="Reassign"
          suggestions={['Wrong barcode', 'Mistyped file name']}
          onConfirm={reassign}
          onClose={() => setPrompt(null)}
        >
          <p>The results of both samples are worked out again. This can be undone.</p>
          <SampleAddressFields value={address} onChange={setAddress} />
        </ReasonPrompt>
      )}
    </>
  );
}

function ScanPlot({ sample, id }: { sample: SampleDetail; id: number }): ReactNode {
  const name = sample.scans.find((scan) => scan.id === id)?.files[0]?.path ?? 'Scan';
  const lines = useScanLines(
    sample,
    useMemo(() => [{ id, name }], [id, name]),
  );
  return <SpectraChart title={name} height={9} technique={sample.protocol.technique} lines={lines} />;
}
