import { FileSpreadsheet, Folder } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { CallInput } from '../../../src-shared/api/contract.ts';
import type { ModelSummary } from '../../../src-shared/api/models.ts';
import type { Assay } from '../../../src-shared/api/settings.ts';
import type { PickedStandard } from '../../../src-shared/api/transfer.ts';
import { labelOf } from '../../../src-shared/identifiers.ts';
import { FEWEST_STANDARDS } from '../../../src-shared/learn/transfer/standard-ids.ts';
import { fromFileInput, type PickedFile } from '../../shell/picked-files.ts';
import { call } from '../../station/client.ts';
import { useCall } from '../../station/queries.ts';
import { ImportPreviewPane } from '../../tables/import-preview.tsx';
import { usePreview } from '../../tables/use-preview.ts';
import { FileButton } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Choices, Select } from '../../ui/fields.tsx';
import { formatCount } from '../../ui/format.ts';
import { PlainTable } from '../../ui/plain-table.tsx';
import { ErrorNotice, Notice, Progress } from '../../ui/status.tsx';
import { toast } from '../../ui/toasts.tsx';
import { useUpload } from '../cohorts/upload.ts';
import { likelyStandards, MeasuredStandards } from './measured-standards.tsx';

interface TransferProps {
  assay: Assay;
  model: ModelSummary;
  onClose: () => void;
}

function StandardsToMeasure({ model, picked }: { model: ModelSummary; picked: PickedStandard[] }): ReactNode {
  const spares = picked.filter(({ isSpare }) => isSpare);
  return (
    <>
      <PlainTable
        label="Standards to measure"
        rows={picked.filter(({ isSpare }) => !isSpare)}
        columns={[
          { header: 'Specimen', cell: labelOf },
          { header: 'Measure it as', cell: ({ id }) => id },
          {
            header: model.quantity ? model.quantity.unit || 'Value' : 'Diagnosis',
            numeric: Boolean(model.quantity),
            cell: ({ label }) => label,
          },
        ]}
      />
      {spares.length > 0 && <p className="muted small">If one is used up: {spares.map(({ id }) => id).join(', ')}.</p>}
    </>
  );
}

/** The instrument outlasts a pick of other files. What was chosen about the files does not. */
export function TransferDialog(props: TransferProps): ReactNode {
  const [{ files, turn }, setPicked] = useState({ files: [] as PickedFile[], turn: 0 });
  const [instrument, setInstrument] = useState<string | null>(null);
  return (
    <PickedTransferDialog
      key={turn}
      {...{ ...props, files, instrument, setInstrument }}
      onFiles={(picked) => setPicked({ files: fromFileInput(picked), turn: turn + 1 })}
    />
  );
}

interface PickedProps extends TransferProps {
  files: PickedFile[];
  onFiles: (files: File[]) => void;
  instrument: string | null;
  setInstrument: (instrument: string | null) => void;
}

function PickedTransferDialog({ assay, model, files, instrument, onFiles, ...props }: PickedProps): ReactNode {
  const { id: modelId, version } = model;
  const [isFromFiles, setFromFiles] = useState(files.length > 0);
  const [ticks, setTicks] = useState(new Map<number, boolean>());
  const folders = useCall('settings.get', {}).data?.folders ?? [];
  const own = folders.filter(({ assayId }) => assayId === (assay.panelId ?? assay.id));
  const instruments = [...new Set(own.map((folder) => folder.instrument))];
  const { data: picked, error } = useCall('transfer.standards', { modelId });
  const { data: measured = [], dataUpdatedAt } = useCall(
    'transfer.measured',
    instrument ? { modelId, instrument } : null,
  );
  const likely = likelyStandards(picked ?? [], measured, dataUpdatedAt);
  const sampleIds = measured
    .filter(({ sampleId, sound }) => sound && (ticks.get(sampleId) ?? likely.includes(sampleId)))
    .map(({ sampleId }) => sampleId);
  const { uploaded, copied } = useUpload(files);
  const previewing = usePreview(
    files.length > 0 ? async (choices) => call('transfer.preview', { modelId, choices, ...(await uploaded()) }) : null,
  );

  async function run(): Promise<void> {
    const standards: CallInput<'transfer.start'>['standards'] = isFromFiles
      ? { ...(await uploaded()), choices: previewing.choices }
      : { sampleIds };
    await call('transfer.start', { modelId, instrument: instrument ?? '', standards });
    toast(`Version ${version} is being moved. The new version will be listed as a draft.`);
  }

  const isReady = instrument !== null && (isFromFiles ? previewing.isReady : sampleIds.length >= FEWEST_STANDARDS);
  const label =
    isFromFiles || !isReady ? 'Make the new version' : `Make it from ${formatCount(sampleIds.length, 'standard')}`;
  return (
    <Dialog
      wide="widest"
      title={`Move version ${version} to a second or serviced instrument`}
      onClose={props.onClose}
      action={{ label, disabled: !isReady, run }}
    >
      <p>
        Measure these specimens of its cohort again on that instrument. Amide compares the two sets of spectra, and
        makes a new version for you to judge. Version {version} does not change.
      </p>
      <div className="cohort-import">
        <div className="stack">
          <ErrorNotice error={error} />
          {picked ? (
            <StandardsToMeasure {...{ model, picked }} />
          ) : (
            !error && <Progress label="Picking the standards" />
          )}
        </div>
        <div className="stack">
          <Select<string | null>
            label="Instrument to move it to"
            hint="A new instrument is listed once it has a folder for this assay in Settings."
            options={[{ value: null, label: 'Choose…' }, ...instruments.map((name) => ({ value: name, label: name }))]}
            value={instrument}
            onChange={props.setInstrument}
          />
          <Choices
            label="Where are the standards’ spectra?"
            look="segments"
            options={[
              { value: false, label: 'Measured at the Bench' },
              { value: true, label: 'In files' },
            ]}
            value={isFromFiles}
            onChange={setFromFiles}
          />
          {isFromFiles ? (
            <>
              <div className="row wrap">
                <FileButton icon={FileSpreadsheet} multiple onFiles={onFiles}>
                  Choose files
                </FileButton>
                <FileButton icon={Folder} folder onFiles={onFiles}>
                  Choose a folder
                </FileButton>
              </div>
              {files.length === 0 && (
                <Notice>A table, or the instrument’s files, under either ID. They need no labels.</Notice>
              )}
              {copied !== null && <Progress label="Copying the files" fraction={copied} />}
              {copied === null && files.length > 0 && <ImportPreviewPane hasSpectra {...previewing} />}
            </>
          ) : (
            instrument !== null && (
              <MeasuredStandards
                {...{ instrument, measured }}
                chosen={sampleIds}
                onTick={(sampleId, isTicked) => setTicks(new Map(ticks).set(sampleId, isTicked))}
              />
            )
          )}
        </div>
      </div>
    </Dialog>
  );
}
