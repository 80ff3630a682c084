import { FileSpreadsheet, Folder } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Assay } from '../../../src-shared/api/settings.ts';
import { headingOf } from '../../../src-shared/formats/tables/quantity-headings.ts';
import { fromFileInput, type PickedFile } from '../../shell/picked-files.ts';
import { call } from '../../station/client.ts';
import { ImportPreviewPane } from '../../tables/import-preview.tsx';
import { usePreview } from '../../tables/use-preview.ts';
import { FileButton } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { TextField } from '../../ui/fields.tsx';
import { formatCount } from '../../ui/format.ts';
import { Progress } from '../../ui/status.tsx';
import { type CohortOrigin, CohortOriginFields } from './cohort-origin.tsx';
import { useUpload } from './upload.ts';

interface ImportProps {
  assay: Assay;
  files: PickedFile[];
  onAdded: (id: number) => void;
  onClose: () => void;
}

const whatToPick = ({ quantity }: Assay): string =>
  quantity
    ? `A table is a CSV, Excel or MATLAB file with a patient for each spectrum, and a column headed “${headingOf(quantity)}”. A folder holds the instrument’s files, and a sheet with that column.`
    : 'A table is a CSV, Excel or MATLAB file with a patient and a diagnosis for each spectrum. A folder holds the instrument’s files, with a sheet of diagnoses or a subfolder for each diagnosis.';

/** What the user has typed outlasts a pick of other files. What they chose about the files does not. */
export function CohortImportDialog(props: ImportProps): ReactNode {
  const [{ files, turn }, setPicked] = useState({ files: props.files, turn: 0 });
  const [name, setName] = useState<string | null>(null);
  const [origin, setOrigin] = useState<CohortOrigin>({ instrument: '' });
  const [top] = files.at(0)?.path.split('/') ?? [''];
  return (
    <PickedCohortDialog
      key={turn}
      {...{ ...props, files, origin, setOrigin, setName }}
      name={name ?? top.replace(/\.[^.]*$/, '')}
      onFiles={(picked) => setPicked({ files: fromFileInput(picked), turn: turn + 1 })}
    />
  );
}

interface PickedProps extends ImportProps {
  onFiles: (files: File[]) => void;
  name: string;
  setName: (name: string) => void;
  origin: CohortOrigin;
  setOrigin: (origin: CohortOrigin) => void;
}

function PickedCohortDialog({ assay, files, name, origin, onFiles, ...props }: PickedProps): ReactNode {
  const assayId = assay.id;
  const isPicked = files.length > 0;
  const { uploaded, copied } = useUpload(files);
  const previewing = usePreview(
    isPicked ? async (choices) => call('cohorts.preview', { assayId, choices, ...(await uploaded()) }) : null,
  );

  async function run(): Promise<void> {
    const { instrument, samplingMode, specimen } = origin;
    const cohort = { assayId, name, instrument, samplingMode, specimen, choices: previewing.choices };
    props.onAdded(await call('cohorts.import', { ...cohort, ...(await uploaded()) }));
  }

  return (
    <Dialog
      wide={isPicked && 'widest'}
      title="Import a cohort"
      onClose={props.onClose}
      action={{ label: 'Import', disabled: !previewing.isReady || !origin.instrument.trim(), run }}
    >
      <div className={isPicked ? 'cohort-import' : undefined}>
        <div className="stack">
          <div className="row wrap">
            <FileButton icon={FileSpreadsheet} multiple onFiles={onFiles}>
              Choose a table
            </FileButton>
            <FileButton icon={Folder} folder onFiles={onFiles}>
              Choose a folder
            </FileButton>
          </div>
          {isPicked ? (
            <>
              <strong className="truncate">
                {files.length === 1 ? files[0].path : formatCount(files.length, 'file')}
              </strong>
              <TextField label="Name" required value={name} onChange={props.setName} />
              <CohortOriginFields assay={assay} value={origin} onChange={props.setOrigin} />
            </>
          ) : (
            <p className="muted">
              {whatToPick(assay)} You will see what Amide makes of them before anything is stored.
            </p>
          )}
        </div>
        {copied !== null ? (
          <Progress label="Copying the files" fraction={copied} />
        ) : (
          isPicked && <ImportPreviewPane hasSpectra {...previewing} />
        )}
      </div>
    </Dialog>
  );
}
