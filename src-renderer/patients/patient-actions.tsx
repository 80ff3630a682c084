import { Merge, Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Patient, SampleSummary } from '../../src-shared/api/samples.ts';
import { TAKES_BARCODE } from '../bench/scanner.ts';
import { call } from '../station/client.ts';
import { useCall } from '../station/queries.ts';
import { IconButton } from '../ui/button.tsx';
import { DataTable } from '../ui/data-table.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { TextField } from '../ui/fields.tsx';
import { formatCount } from '../ui/format.ts';
import { navigate } from '../ui/route.ts';
import { Notice } from '../ui/status.tsx';

type PatientRecord = Patient & { samples: SampleSummary[] };
type Props = { patient: PatientRecord; onClose: () => void };

function SignAgainNotice({ samples }: PatientRecord): ReactNode {
  const released = samples.filter(({ review }) => review === 'released').length;
  return (
    released > 0 && (
      <Notice tone="warn">A manager must then sign {formatCount(released, 'released result')} again.</Notice>
    )
  );
}

function DetailsDialog({ patient, onClose }: Props): ReactNode {
  const [details, setDetails] = useState({
    name: patient.name,
    secondId: patient.secondId,
    birthDate: patient.birthDate,
  });
  const [reason, setReason] = useState('');
  const change = (part: Partial<typeof details>): void => setDetails({ ...details, ...part });
  const corrects = (['name', 'secondId', 'birthDate'] as const).some(
    (key) => patient[key] && patient[key] !== details[key],
  );
  const run = (): Promise<void> =>
    call('patients.update', { id: patient.id, ...details, reason: corrects ? reason : undefined });
  return (
    <Dialog title={`Details of ${patient.patient}`} onClose={onClose} action={{ label: 'Save', run }}>
      <TextField label="Name" value={details.name} onChange={(name) => change({ name })} />
      <div className="columns">
        <TextField
          label="Second identifier"
          {...TAKES_BARCODE}
          value={details.secondId}
          onChange={(secondId) => change({ secondId })}
        />
        <TextField
          label="Date of birth"
          placeholder="yyyy-mm-dd"
          pattern="\d{4}-\d{2}-\d{2}"
          title="As yyyy-mm-dd"
          value={details.birthDate}
          onChange={(birthDate) => change({ birthDate })}
        />
      </div>
      {corrects && (
        <TextField label="Reason" hint="Kept in the audit trail." required value={reason} onChange={setReason} />
      )}
      <SignAgainNotice {...patient} />
    </Dialog>
  );
}

function MergeDialog({ patient, onClose }: Props): ReactNode {
  const [text, setText] = useState('');
  const [chosenId, setChosenId] = useState<number | null>(null);
  const [reason, setReason] = useState('');
  const { data } = useCall('patients.search', { text, limit: 50 }, { keepPrevious: true });
  const others = data?.patients.filter(({ id }) => text && id !== patient.id) ?? [];
  const kept = others.find(({ id }) => id === chosenId);
  async function run(): Promise<void> {
    if (!kept) return;
    await call('patients.merge', { id: patient.id, intoId: kept.id, reason });
    navigate('patients', kept.id);
  }
  const label = kept ? `Merge into ${kept.patient}` : 'Merge';
  return (
    <Dialog
      title={`Merge ${patient.patient} into another record`}
      wide
      onClose={onClose}
      action={{ label, run, danger: true, disabled: !kept }}
    >
      <p>
        For one person under two IDs. {formatCount(patient.samples.length, 'sample')} will move to the record that you
        choose. This cannot be undone.
      </p>
      <TextField label="Find the record to keep" type="search" required value={text} onChange={setText} />
      <DataTable
        label="Records"
        rows={others}
        rowKey={({ id }) => id}
        activeKey={chosenId}
        onActiveChange={({ id }) => setChosenId(id)}
        maxHeight={10}
        empty={<p className="muted">{text ? 'No other record matches.' : 'Type its ID or name.'}</p>}
        columns={[
          { header: 'Patient', cell: (other) => other.patient },
          { header: 'Name', cell: (other) => other.name },
          { header: 'Born', cell: (other) => other.birthDate },
          { header: 'Second identifier', cell: (other) => other.secondId },
        ]}
      />
      <TextField label="Reason" hint="Kept in the audit trail." required value={reason} onChange={setReason} />
      <SignAgainNotice {...patient} />
    </Dialog>
  );
}

export function PatientActions({ patient }: { patient: PatientRecord }): ReactNode {
  const [open, setOpen] = useState<'details' | 'merge' | null>(null);
  const props = { patient, onClose: () => setOpen(null) };
  return (
    <div className="row">
      <IconButton
        needs="patients.update"
        icon={Pencil}
        label="Edit the patient’s details"
        onClick={() => setOpen('details')}
      />
      <IconButton
        needs="patients.merge"
        icon={Merge}
        label="Merge into another record"
        onClick={() => setOpen('merge')}
      />
      {open === 'details' && <DetailsDialog {...props} />}
      {open === 'merge' && <MergeDialog {...props} />}
    </div>
  );
}
