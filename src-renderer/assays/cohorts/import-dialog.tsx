import { sum } from 'd3-array';
import { FileSpreadsheet, Folder } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { CallInput } from '../../../src-shared/api/contract.ts';
import type { Assay } from '../../../src-shared/api/settings.ts';
import { checkFileSize, MAX_TABLE_BYTES } from '../../../src-shared/formats/limits.ts';
import { UNIT_OPTIONS } from '../../settings/folder-fields.tsx';
import { SAMPLING_MODES } from '../../settings/protocol-editor.tsx';
import { fromFileInput, type PickedFile } from '../../shell/picked-files.ts';
import { call } from '../../station/client.ts';
import { useCall } from '../../station/queries.ts';
import { FileButton } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Choices, Select, TextField } from '../../ui/fields.tsx';
import { formatCount } from '../../ui/format.ts';
import { Progress } from '../../ui/status.tsx';
import { uploadFiles } from './upload.ts';

type Details = Pick<CallInput<'cohorts.import'>, 'samplingMode' | 'specimen' | 'unit' | 'pattern'>;

const ELSEWHERE = '';

/** The picked folder's own name is no part of a pattern. */
function insideTopFolder(files: PickedFile[]): PickedFile[] {
  const top = `${files[0].path.split('/')[0]}/`;
  if (!files.every(({ path }) => path.startsWith(top))) return files;
  return files.map(({ path, file }) => ({ path: path.slice(top.length), file }));
}

export function CohortImportDialog(props: {
  assay: Assay;
  files: PickedFile[];
  onFiles: (files: PickedFile[]) => void;
  onAdded: (id: number) => void;
  onClose: () => void;
}): ReactNode {
  const { assay, files } = props;
  const { data: settings } = useCall('settings.get', {});
  const folders = settings?.folders.filter(({ assayId }) => assayId === assay.id) ?? [];
  const local = [...new Set(folders.map(({ instrument }) => instrument))];
  const [ownName, setOwnName] = useState<string | null>(null);
  // Nothing is chosen at first: a wrong answer would let the model screen where it has never been tried.
  const [chosen, setChosen] = useState<string | null>(null);
  const [otherInstrument, setOtherInstrument] = useState('');
  const [details, setDetails] = useState<Details>({});
  const [sent, setSent] = useState<number | null>(null);

  const name =
    ownName ??
    files
      .at(0)
      ?.path.split('/')[0]
      .replace(/\.[^.]*$/, '') ??
    '';
  const isElsewhere = local.length === 0 || chosen === ELSEWHERE;
  const instrument = isElsewhere ? otherInstrument.trim() : chosen;
  const total = sum(files, ({ file }) => file.size);
  const pick = (picked: File[]): void => props.onFiles(fromFileInput(picked));
  const change = (part: Details): void => setDetails({ ...details, ...part });

  async function run(closed: AbortSignal): Promise<void> {
    checkFileSize(total, MAX_TABLE_BYTES);
    setSent(0);
    try {
      const uploaded = await uploadFiles(insideTopFolder(files), closed, setSent);
      const cohort = { assayId: assay.id, name, instrument: instrument ?? '' };
      props.onAdded(await call('cohorts.import', { ...cohort, ...uploaded, ...details }));
    } finally {
      setSent(null);
    }
  }

  return (
    <Dialog
      title="Import a cohort"
      onClose={props.onClose}
      action={{
        label: 'Import',
        disabled: files.length === 0 || !instrument,
        canStop: sent !== null && sent < total,
        run,
      }}
    >
      <div className="row">
        <FileButton icon={FileSpreadsheet} multiple onFiles={pick}>
          Choose a table
        </FileButton>
        <FileButton icon={Folder} folder onFiles={pick}>
          Choose a folder
        </FileButton>
        {files.length > 0 && (
          <strong className="truncate">{files.length === 1 ? files[0].path : formatCount(files.length, 'file')}</strong>
        )}
      </div>
      <p className="muted small">
        A table (CSV or Excel) has a row for each spectrum: <code>patient</code>, <code>replicate</code>,{' '}
        <code>label</code>, then a column for each wavenumber. A folder holds the instrument’s files, and a sheet with{' '}
        <code>patient</code> and <code>label</code>.
      </p>
      <TextField label="Name" required value={name} onChange={setOwnName} />
      {local.length > 0 && (
        <Choices<string>
          label="Which instrument measured them?"
          options={[
            ...local.map((value) => ({ value, label: value, description: 'On this station.' })),
            { value: ELSEWHERE, label: 'Another instrument', description: 'Its model must be verified here.' },
          ]}
          value={chosen ?? ' '}
          onChange={setChosen}
        />
      )}
      {isElsewhere && (
        <TextField
          label="Name of the instrument that measured them"
          hint="A model gives no call on any other instrument until you have verified it there."
          required
          value={otherInstrument}
          onChange={setOtherInstrument}
        />
      )}
      <details className="more">
        <summary>Specimen, unit and file names</summary>
        <div className="stack">
          <div className="columns">
            <TextField
              label="Specimen"
              value={details.specimen ?? assay.protocol.specimen}
              onChange={(specimen) => change({ specimen })}
            />
            <Select
              label="Sampling mode"
              options={SAMPLING_MODES}
              value={details.samplingMode ?? assay.protocol.samplingMode}
              onChange={(samplingMode) => change({ samplingMode })}
            />
            <Select
              label="Unit, where none is stated"
              options={[{ value: null, label: 'The usual one' }, ...UNIT_OPTIONS]}
              value={details.unit ?? null}
              onChange={(unit) => change({ unit: unit ?? undefined })}
            />
            <TextField
              label="Pattern of the file names"
              placeholder="{patient}_{replicate}"
              value={details.pattern ?? ''}
              onChange={(pattern) => change({ pattern: pattern || undefined })}
            />
          </div>
        </div>
      </details>
      {sent !== null && (
        <Progress
          label={sent < total ? 'Copying the files' : 'Reading the spectra'}
          fraction={sent < total ? sent / total : undefined}
        />
      )}
    </Dialog>
  );
}
