import { Archive, BadgeCheck, FileUp, PencilLine } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Assay, ModelState, ModelSummary } from '../../src-shared/api/settings.ts';
import { attempt, bytesOf, call } from '../station/client.ts';
import { Button, FileButton } from '../ui/button.tsx';
import { Dialog, ReasonPrompt } from '../ui/dialog.tsx';
import { formatDate } from '../ui/format.ts';
import { Panel } from '../ui/layout.tsx';
import { PlainTable } from '../ui/plain-table.tsx';
import { Badge, Notice, SimulatedBadge } from '../ui/status.tsx';

const STATE_LOOKS = {
  draft: { label: 'Draft', tone: 'neutral', icon: PencilLine },
  approved: { label: 'Approved', tone: 'good', icon: BadgeCheck },
  retired: { label: 'Retired', tone: 'neutral', icon: Archive },
} as const;

export function ModelStateBadge({ state }: { state: ModelState }): ReactNode {
  const { label, tone, icon } = STATE_LOOKS[state];
  return (
    <Badge tone={tone} icon={icon}>
      {label}
    </Badge>
  );
}

export function ModelList({ assay }: { assay: Assay }): ReactNode {
  const [approving, setApproving] = useState<ModelSummary | null>(null);
  async function load([file]: File[]): Promise<void> {
    setApproving(await call('models.load', { assayId: assay.id, bytes: await bytesOf(file) }));
  }
  return (
    <Panel
      title="Models"
      subtitle="Only the approved model gives calls."
      flush={assay.models.length > 0}
      actions={
        <FileButton size="small" icon={FileUp} accept=".json" onFiles={(files) => attempt(load(files))}>
          Load a model file
        </FileButton>
      }
    >
      {assay.models.length === 0 ? (
        <p className="muted">
          None yet, so sound samples end as collected. Load a model file, or train one under Assays.
        </p>
      ) : (
        <PlainTable
          label="Models"
          rows={assay.models}
          columns={[
            { header: 'Version', width: '5rem', cell: ({ version }) => version },
            {
              header: 'Recipe',
              cell: ({ recipe, simulated }) => (
                <>
                  {recipe} {simulated && <SimulatedBadge />}
                </>
              ),
            },
            { header: 'Classes', cell: ({ classes }) => classes.join(', ') },
            { header: 'Added', cell: ({ createdAt }) => formatDate(createdAt) },
            {
              header: 'State',
              width: '12rem',
              cell: (model) => (
                <div className="row">
                  <ModelStateBadge state={model.state} />
                  {model.state === 'draft' && (
                    <Button size="small" onClick={() => setApproving(model)}>
                      Approve
                    </Button>
                  )}
                </div>
              ),
            },
          ]}
        />
      )}
      {approving && <ApprovalDialog model={approving} onClose={() => setApproving(null)} />}
    </Panel>
  );
}

export function ApprovalDialog({ model, onClose }: { model: ModelSummary; onClose: () => void }): ReactNode {
  const title = `Approve version ${model.version}?`;
  const approve = (override?: string): Promise<void> => call('models.approve', { id: model.id, override });
  const effect = (
    <p>
      This {model.recipe} model ({model.classes.join(', ')}) will screen new samples from now on, and any model before
      it is retired. Earlier results do not change.
    </p>
  );
  if (model.objections.length === 0) {
    return (
      <Dialog title={title} onClose={onClose} action={{ label: 'Approve', run: () => approve() }}>
        {effect}
      </Dialog>
    );
  }
  return (
    <ReasonPrompt title={title} confirmLabel="Approve all the same" danger onConfirm={approve} onClose={onClose}>
      {effect}
      {model.objections.map((objection) => (
        <Notice key={objection} tone="warn">
          {objection}
        </Notice>
      ))}
    </ReasonPrompt>
  );
}
