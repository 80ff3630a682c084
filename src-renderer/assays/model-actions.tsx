import { FileUp, ShieldAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ModelSummary } from '../../src-shared/api/models.ts';
import { attempt, bytesOf, call } from '../station/client.ts';
import { Button, FileButton } from '../ui/button.tsx';
import { toast } from '../ui/toasts.tsx';
import { ApprovalDialog, OverrideDialog, VerificationDialog } from './approval.tsx';

/** Loading leads straight on to approval and verification. */
export function LoadModelButton({ assayId }: { assayId: number }): ReactNode {
  const [loaded, setLoaded] = useState<ModelSummary | null>(null);
  async function load([file]: File[]): Promise<void> {
    const model = await call('models.load', { assayId, bytes: await bytesOf(file) });
    if (model.state === 'draft') setLoaded(model);
    else toast(`That file is version ${model.version}, which is already approved.`, { tone: 'info' });
  }
  return (
    <>
      <FileButton
        needs="models.load"
        size="small"
        icon={FileUp}
        accept=".json"
        onFiles={(files) => attempt(load(files))}
      >
        Load a model file
      </FileButton>
      {loaded && <ApprovalDialog model={loaded} onClose={() => setLoaded(null)} />}
    </>
  );
}

/** What stands between a model and giving calls: approval, verification or an objection. Nothing where none does. */
export function NextStepButton(props: { model: ModelSummary; primary?: boolean; heldBy?: string | null }): ReactNode {
  const { model, primary, heldBy } = props;
  const [open, setOpen] = useState<'approval' | 'verification' | 'override' | null>(null);
  const look = primary ? ({ variant: 'primary' } as const) : ({ size: 'small' } as const);
  return (
    <>
      {model.state === 'draft' && (
        <Button
          needs="models.approve"
          {...look}
          disabled={Boolean(heldBy)}
          title={heldBy ?? undefined}
          onClick={() => setOpen('approval')}
        >
          Approve
        </Button>
      )}
      {model.state === 'approved' && model.openObjections.length > 0 && (
        <Button needs="models.override" size={primary ? undefined : 'small'} onClick={() => setOpen('override')}>
          Keep in use
        </Button>
      )}
      {model.state === 'approved' && model.unverified.length > 0 && (
        <Button needs="models.verify" {...look} icon={ShieldAlert} onClick={() => setOpen('verification')}>
          Verify
        </Button>
      )}
      {open === 'approval' && <ApprovalDialog model={model} onClose={() => setOpen(null)} />}
      {open === 'override' && <OverrideDialog model={model} onClose={() => setOpen(null)} />}
      {open === 'verification' && <VerificationDialog model={model} onClose={() => setOpen(null)} />}
    </>
  );
}
