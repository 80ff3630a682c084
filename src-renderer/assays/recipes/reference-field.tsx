import { FileUp, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { checkFileSize } from '../../../src-shared/formats/limits.ts';
import type { Reference } from '../../../src-shared/learn/preprocess/reference.ts';
import { call } from '../../station/client.ts';
import { useAction } from '../../station/queries.ts';
import { FileButton, IconButton } from '../../ui/button.tsx';
import { ErrorNotice } from '../../ui/status.tsx';

/** A setting that is a spectrum, which is read from a file and then kept in the recipe. */
export function ReferenceField(props: {
  label: string;
  hint?: string;
  value: Reference | null;
  onChange: (value: Reference | null) => void;
}): ReactNode {
  const { label, hint, value, onChange } = props;
  const read = useAction(async (file: File) => {
    checkFileSize(file.size);
    onChange(await call('recipes.readReference', { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) }));
  });
  return (
    <fieldset className="setting-group">
      <legend className="field-label">{label}</legend>
      {value && (
        <div className="row">
          <span className="truncate" title={value.file}>
            {value.file}
          </span>
          <IconButton size="small" icon={X} label={`Remove ${value.file}`} onClick={() => onChange(null)} />
        </div>
      )}
      <div className="row">
        <FileButton size="small" icon={FileUp} disabled={read.isPending} onFiles={([file]) => read.mutate(file)}>
          {value ? 'Choose another file' : 'Choose a file'}
        </FileButton>
      </div>
      <p className="field-hint">{hint}</p>
      <ErrorNotice error={read.error} />
    </fieldset>
  );
}
