import { FolderOpen } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { attempt, call } from '../station/client.ts';
import { useCall } from '../station/queries.ts';
import { Button } from '../ui/button.tsx';
import { TextField } from '../ui/fields.tsx';

type FolderFieldProps = ComponentProps<typeof TextField> & { chooser?: 'host.chooseFolder' | 'host.chooseBackup' };

/** A path. It is typed in a browser, and can also be browsed for on the desktop. */
export function FolderField({ chooser = 'host.chooseFolder', hint, ...field }: FolderFieldProps): ReactNode {
  const { data: host } = useCall('host.describe', {});
  async function browse(): Promise<void> {
    const path = await call(chooser, {});
    if (path !== null) field.onChange(path);
  }
  return (
    <div className="field">
      <div className="field-and-button">
        <TextField {...field} />
        {host?.kind === 'desktop' && (
          <Button icon={FolderOpen} disabled={field.disabled} onClick={() => attempt(browse())}>
            Browse
          </Button>
        )}
      </div>
      {hint && <p className="field-hint">{hint}</p>}
    </div>
  );
}
