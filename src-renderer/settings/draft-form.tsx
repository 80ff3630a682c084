import { type ReactNode, useState } from 'react';
import { useAction } from '../station/queries.ts';
import { useDraftAge } from '../station/seen.ts';
import { Button } from '../ui/button.tsx';
import { Form } from '../ui/fields.tsx';
import { ErrorNotice } from '../ui/status.tsx';
import { toast } from '../ui/toasts.tsx';

interface DraftFormProps<Value> {
  saved: Value;
  onSave: (value: Value) => Promise<unknown>;
  children: (draft: Value, change: (part: Partial<Value>) => void) => ReactNode;
}

/** Edits a copy, with a bar that stays in view for as long as the copy differs from what is saved. */
export function DraftForm<Value extends object>({ saved, onSave, children }: DraftFormProps<Value>): ReactNode {
  const [edits, setEdits] = useState<Partial<Value>>({});
  const draft = { ...saved, ...edits };
  const isChanged = JSON.stringify(draft) !== JSON.stringify(saved);
  useDraftAge(isChanged);
  const save = useAction(async () => {
    await onSave(draft);
    setEdits({});
    toast('Saved.');
  });
  function discard(): void {
    setEdits({});
    save.reset();
  }
  return (
    <Form onSubmit={save.mutate}>
      {children(draft, (part) => setEdits({ ...edits, ...part }))}
      {isChanged && (
        <div className="save-bar row">
          <div className="fill">
            {save.error ? <ErrorNotice error={save.error} /> : 'These changes are not saved yet.'}
          </div>
          <Button onClick={discard}>Discard</Button>
          <Button type="submit" variant="primary" disabled={save.isPending}>
            Save
          </Button>
        </div>
      )}
    </Form>
  );
}
