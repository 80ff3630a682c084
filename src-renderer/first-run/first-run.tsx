import { type ReactNode, useState } from 'react';
import { PROTOCOL_PRESETS } from '../../src-shared/quality/protocols.ts';
import { FolderField } from '../settings/folder-field.tsx';
import { folderDefaults, type FolderDraft, FolderFields, OldFilesChoice } from '../settings/folder-fields.tsx';
import { PresetChoice } from '../settings/presets.tsx';
import { SimulationButton } from '../settings/simulation-button.tsx';
import { attempt, call } from '../station/client.ts';
import { useAction } from '../station/queries.ts';
import { Button } from '../ui/button.tsx';
import { Form } from '../ui/fields.tsx';
import { Page, Panel } from '../ui/layout.tsx';
import { ErrorNotice, Notice } from '../ui/status.tsx';
import './first-run.css';

export function FirstRun(): ReactNode {
  const [preset, setPreset] = useState(PROTOCOL_PRESETS[0]);
  const [edits, setEdits] = useState<Partial<FolderDraft>>({});
  const [takeOldFiles, setTakeOldFiles] = useState(false);
  const [backupFolder, setBackupFolder] = useState('');
  const folder = { ...folderDefaults(preset.protocol), ...edits };

  const start = useAction(async () => {
    // A folder or pattern that will be refused should not leave an assay behind.
    await call('folders.preview', { path: folder.path, pattern: folder.pattern });
    const { name, protocol } = preset;
    const { assays } = await call('settings.get', {});
    const assayId = assays.find((assay) => assay.name === name)?.id ?? (await call('assays.save', { name, protocol }));
    await call('folders.add', { folder: { ...folder, assayId }, takeOldFiles });
    // Last, since it is checked against the export folder. This page is gone by then, so a refusal is a toast.
    if (backupFolder.trim()) attempt(call('backups.configure', { folder: backupFolder }));
  });

  return (
    <Page title="Set up this station">
      <Form className="stack first-run" onSubmit={start.mutate}>
        <Notice tone="simulated" title="No instrument at hand?" actions={<SimulationButton protocol={preset.id} />}>
          See scans and results within a minute, with simulated patients that are kept apart from real data.
        </Notice>
        <Panel title="1. What you measure" subtitle="Every step and limit can be changed later, in Settings.">
          <PresetChoice value={preset} onChange={setPreset} />
        </Panel>
        <Panel title="2. Where the instrument saves">
          <FolderFields value={folder} onChange={(part) => setEdits({ ...edits, ...part })}>
            <OldFilesChoice value={takeOldFiles} onChange={setTakeOldFiles} />
          </FolderFields>
        </Panel>
        <Panel title="3. Where backups go" subtitle="One a day. Without a folder, none is made.">
          <FolderField
            label="Backup folder"
            placeholder="Best on another disk, or a network drive"
            value={backupFolder}
            onChange={setBackupFolder}
          />
        </Panel>
        <div className="row first-run-foot">
          <div className="fill muted">
            {start.error ? (
              <ErrorNotice error={start.error} />
            ) : (
              'Until the assay has an approved model, Amide checks each sample and collects it.'
            )}
          </div>
          <Button type="submit" variant="primary" size="large" disabled={start.isPending}>
            Start watching the folder
          </Button>
        </div>
      </Form>
    </Page>
  );
}
