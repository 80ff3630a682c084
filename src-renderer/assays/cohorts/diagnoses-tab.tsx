import { sum } from 'd3-array';
import { ClipboardList, FileUp } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { DiagnosisRow } from '../../../src-shared/api/cohorts.ts';
import type { CallInput } from '../../../src-shared/api/contract.ts';
import { call } from '../../station/client.ts';
import { useCall } from '../../station/queries.ts';
import { SheetImportButton } from '../../tables/sheet-import.tsx';
import { Button } from '../../ui/button.tsx';
import { useSettled } from '../../ui/clock.ts';
import { type Column, DataTable } from '../../ui/data-table.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Checkbox, SearchField, TextField } from '../../ui/fields.tsx';
import { formatCount, formatDate, formatDateTime } from '../../ui/format.ts';
import { EmptyState, Panel } from '../../ui/layout.tsx';
import { Pager } from '../../ui/pager.tsx';
import { ErrorNotice, Notice } from '../../ui/status.tsx';
import { toast } from '../../ui/toasts.tsx';
import type { Place } from '../place.ts';

const LIMIT = 500;

const COLUMNS: Column<DiagnosisRow>[] = [
  { header: 'Patient', cell: ({ patient }) => patient, sortBy: ({ patient }) => patient },
  { header: 'Sample', cell: ({ sample }) => sample, sortBy: ({ sample }) => sample },
  { header: 'Measured', cell: ({ measuredAt }) => formatDateTime(measuredAt), sortBy: ({ measuredAt }) => measuredAt },
  { header: 'Instrument', cell: ({ instrument }) => instrument },
  { header: 'Spectra', cell: ({ sound }) => (sound ? 'Sound' : <span className="muted">Waiting or invalid</span>) },
  {
    header: 'Reference diagnosis',
    cell: ({ label }) => (label === null ? <span className="muted">Not entered</span> : <strong>{label}</strong>),
    sortBy: ({ label }) => label,
  },
];

async function importSheet(sheet: CallInput<'diagnoses.import'>): Promise<void> {
  const { entered, problems } = await call('diagnoses.import', sheet);
  const unused = problems.length > 0 ? ` ${formatCount(problems.length, 'row')} could not be used.` : '';
  toast(`${formatCount(entered, 'diagnosis', 'diagnoses')} entered.${unused}`);
}

export function DiagnosesTab(place: Place): ReactNode {
  const assayId = place.assay.id;
  const [text, setText] = useState('');
  const [missingOnly, setMissingOnly] = useState(false);
  const [offset, setOffset] = useState(0);
  const [keys, setKeys] = useState(new Set<number>());
  const [entering, setEntering] = useState<DiagnosisRow[] | null>(null);
  const [collecting, setCollecting] = useState(false);
  const query = { assayId, text: useSettled(text), missingOnly, offset, limit: LIMIT };
  const { data, error } = useCall('diagnoses.list', query, { keepPrevious: true });
  if (!data) return <ErrorNotice error={error} />;

  const { samples, total, labels } = data;
  const selected = samples.filter(({ sampleId }) => keys.has(sampleId));
  const known = [...labels.map(({ label }) => label), ...place.assay.models.flatMap(({ classes }) => classes)];
  function filter(apply: () => void): void {
    apply();
    setOffset(0);
  }

  return (
    <>
      <div className="row">
        <SearchField label="Find an ID" value={text} onChange={(to) => filter(() => setText(to))} />
        <Checkbox
          label="Only those with no diagnosis"
          checked={missingOnly}
          onChange={(to) => filter(() => setMissingOnly(to))}
        />
        <div className="row push">
          <SheetImportButton
            icon={FileUp}
            title="A CSV or Excel sheet with a patient or sample column, and a label column"
            preview={(sheet) => call('diagnoses.preview', { assayId, ...sheet })}
            store={(sheet) => importSheet({ assayId, ...sheet })}
          >
            Import a sheet
          </SheetImportButton>
          <Button disabled={selected.length === 0} onClick={() => setEntering(selected)}>
            Enter a diagnosis
          </Button>
          <Button
            variant="primary"
            disabled={sum(labels, (label) => label.samples) === 0}
            onClick={() => setCollecting(true)}
          >
            Make a cohort
          </Button>
        </div>
      </div>
      <Panel
        title="Measured samples"
        subtitle={
          labels.length > 0
            ? `Ready for a cohort: ${labels.map(({ label, samples }) => `${samples} ${label}`).join(', ')}`
            : 'Tick samples and enter what the reference method found, or import a sheet with patient and label columns.'
        }
        actions={<Pager offset={offset} limit={LIMIT} total={total} onChange={setOffset} />}
        fill
        flush
      >
        <DataTable
          label="Measured samples"
          rows={samples}
          columns={COLUMNS}
          rowKey={({ sampleId }) => sampleId}
          selection={{ keys, onChange: setKeys }}
          onOpen={(sample) => setEntering([sample])}
          empty={
            <EmptyState icon={ClipboardList} title={text || missingOnly ? 'No such sample' : 'Nothing measured yet'}>
              Samples measured on the Bench with this assay are listed here, whether or not it has a model.
            </EmptyState>
          }
        />
      </Panel>
      {entering && (
        <DiagnosisDialog
          samples={entering}
          known={[...new Set(known)]}
          onEntered={() => setKeys(new Set())}
          onClose={() => setEntering(null)}
        />
      )}
      {collecting && <CollectDialog {...place} onClose={() => setCollecting(false)} />}
    </>
  );
}

function DiagnosisDialog(props: {
  samples: DiagnosisRow[];
  known: string[];
  onEntered: () => void;
  onClose: () => void;
}): ReactNode {
  const { samples, known } = props;
  const [label, setLabel] = useState(samples.length === 1 ? (samples[0].label ?? '') : '');
  const wanted = label.trim() || null;
  const replaced = samples.filter((sample) => sample.label !== null && sample.label !== wanted).length;
  const sampleIds = samples.map(({ sampleId }) => sampleId);
  const action = {
    label: wanted === null && replaced > 0 ? 'Clear' : 'Save',
    disabled: wanted === null && replaced === 0,
    run: () => call('diagnoses.set', { sampleIds, label: wanted }).then(props.onEntered),
  };
  const whose = samples.length === 1 ? samples[0].patient : formatCount(samples.length, 'sample');
  return (
    <Dialog title={`Reference diagnosis of ${whose}`} onClose={props.onClose} action={action}>
      <TextField
        label="Diagnosis"
        hint="From the reference method, never from Amide’s own result."
        value={label}
        onChange={setLabel}
      />
      <div className="row wrap">
        {known.map((each) => (
          <Button key={each} size="small" onClick={() => setLabel(each)}>
            {each}
          </Button>
        ))}
      </div>
      {replaced > 0 && (
        <Notice tone="warn">
          This replaces {formatCount(replaced, 'diagnosis', 'diagnoses')} entered earlier. Existing cohorts do not
          change, so a model that was trained on the earlier one is in doubt until you answer for it on its card.
        </Notice>
      )}
    </Dialog>
  );
}

function CollectDialog({ assay, chooseCohort, open, onClose }: Place & { onClose: () => void }): ReactNode {
  const [name, setName] = useState(() => `Measured up to ${formatDate(Date.now())}`);
  const [newOnly, setNewOnly] = useState(false);
  const trainedHere = assay.models.filter(({ origin, state }) => origin && state !== 'retired');
  const model = trainedHere.find(({ state }) => state === 'approved') ?? trainedHere.at(0);
  async function run(): Promise<void> {
    chooseCohort(await call('cohorts.collect', { assayId: assay.id, name, unseenBy: newOnly ? model?.id : undefined }));
    open('cohorts');
  }
  return (
    <Dialog title="Make a cohort" onClose={onClose} action={{ label: 'Make the cohort', run }}>
      <p>
        It takes every sound sample that has a reference diagnosis, with the replicates that passed their checks. Later
        samples and diagnoses do not change it.
      </p>
      <TextField label="Name" required value={name} onChange={setName} />
      {model && (
        <Checkbox
          label={`Leave out the patients that version ${model.version} was trained on`}
          hint="For a cohort to test that model with."
          checked={newOnly}
          onChange={setNewOnly}
        />
      )}
    </Dialog>
  );
}
