import { groups } from 'd3-array';
import { Archive, BadgeCheck, PencilLine } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { ModelCard, ModelState, ModelSummary } from '../../src-shared/api/models.ts';
import { call } from '../station/client.ts';
import { useCall } from '../station/queries.ts';
import { Dialog } from '../ui/dialog.tsx';
import { Checkbox, TextField } from '../ui/fields.tsx';
import { formatPercent } from '../ui/format.ts';
import { Badge, Notice } from '../ui/status.tsx';
import { toast } from '../ui/toasts.tsx';

const STATE_LOOKS = {
  draft: { label: 'Draft', tone: 'neutral', icon: PencilLine },
  approved: { label: 'Approved', tone: 'good', icon: BadgeCheck },
  retired: { label: 'Retired', tone: 'neutral', icon: Archive },
} as const;

interface Verification {
  instruments: string[];
  note: string;
}

interface ModelDialogProps {
  model: ModelSummary;
  onClose: () => void;
}

const NOT_VERIFIED: Verification = { instruments: [], note: '' };

export function ModelStateBadge({ state }: { state: ModelState }): ReactNode {
  const { label, tone, icon } = STATE_LOOKS[state];
  return (
    <Badge tone={tone} icon={icon}>
      {label}
    </Badge>
  );
}

/** What the latest test on each cohort found, and the latest permutation test. */
export function Findings({ card }: { card: ModelCard | undefined }): ReactNode {
  const found = card?.checks.filter(({ finding }) => finding) ?? [];
  return groups(found, ({ title }) => title).map(([title, [{ finding }]]) => (
    <Notice key={title} tone="neutral" title={`${title}:`}>
      {finding}
    </Notice>
  ));
}

function VerificationFields(props: {
  model: ModelSummary;
  value: Verification;
  onChange: (value: Verification) => void;
}): ReactNode {
  const { model, value, onChange } = props;
  const tick = (instrument: string, ticked: boolean): void => {
    const others = value.instruments.filter((each) => each !== instrument);
    onChange({ ...value, instruments: ticked ? [...others, instrument] : others });
  };
  return (
    <>
      {model.unverified.map(({ instrument, cause }) => (
        <Checkbox
          key={instrument}
          label={`I have verified it on samples of known diagnosis measured on ${instrument}`}
          hint={`${cause} Until then, samples measured there are only collected.`}
          checked={value.instruments.includes(instrument)}
          onChange={(ticked) => tick(instrument, ticked)}
        />
      ))}
      {value.instruments.length > 0 && (
        <TextField
          label="How it was verified"
          hint="Which samples, and how many calls were right. Kept on the model card."
          required
          value={value.note}
          onChange={(note) => onChange({ ...value, note })}
        />
      )}
    </>
  );
}

export function ApprovalDialog({ model, onClose }: ModelDialogProps): ReactNode {
  const { id, assayId, version, objections, figures } = model;
  const { data: card } = useCall('models.card', { id });
  const [override, setOverride] = useState('');
  const [verification, setVerification] = useState(NOT_VERIFIED);
  const needsOverride = objections.length > 0;
  const { data: settings } = useCall('settings.get', {});
  const current = settings?.assays
    .find((assay) => assay.id === assayId)
    ?.models.find(({ state }) => state === 'approved');
  const hasInstrument = settings?.folders.some((folder) => folder.assayId === assayId);

  async function approve(): Promise<void> {
    await call('models.approve', {
      id,
      override: needsOverride ? override : undefined,
      verification: verification.instruments.length > 0 ? verification : undefined,
    });
    if (verification.instruments.length >= model.unverified.length) toast(`Version ${version} is approved.`);
    else toast(`Version ${version} is approved, and gives no call where it is not verified.`, { tone: 'warn' });
  }

  const action = {
    label: needsOverride ? 'Approve all the same' : 'Approve',
    danger: needsOverride,
    disabled: needsOverride && !override.trim(),
    run: approve,
  };
  return (
    <Dialog title={`Approve version ${version}?`} onClose={onClose} action={action}>
      <p>
        On held-out patients this {model.recipe} model ({model.classes.join(', ')}) had a balanced accuracy of{' '}
        {formatPercent(figures.balancedAccuracy)}, and gave {formatPercent(figures.callRate)} of samples a call. Once
        approved, it is frozen and screens new samples.
      </p>
      {current && (
        <p>
          Version {current.version} is then retired. Its results do not change, but any that are not yet released will
          have to be screened again in Review.
        </p>
      )}
      {settings && !hasInstrument && (
        <Notice>
          No instrument uses this assay yet. If you add one that the model was not trained on, verify the model there.
        </Notice>
      )}
      <Findings card={card} />
      {model.simulated && <Notice tone="simulated">It is simulated, so it will never screen a real sample.</Notice>}
      {(card?.warnings ?? objections).map((warning) => (
        <Notice key={warning} tone={objections.includes(warning) ? 'warn' : 'info'}>
          {warning}
        </Notice>
      ))}
      {needsOverride && (
        <TextField
          label="Reason for approving all the same"
          hint="Kept on the model card and in the audit trail."
          value={override}
          onChange={setOverride}
        />
      )}
      <VerificationFields model={model} value={verification} onChange={setVerification} />
    </Dialog>
  );
}

export function VerificationDialog({ model, onClose }: ModelDialogProps): ReactNode {
  const { data: card } = useCall('models.card', { id: model.id });
  const [verification, setVerification] = useState(NOT_VERIFIED);
  const action = {
    label: 'Record the verification',
    disabled: verification.instruments.length === 0,
    run: () => call('models.verify', { id: model.id, verification }),
  };
  return (
    <Dialog title={`Verify version ${model.version}`} onClose={onClose} action={action}>
      <p>
        A model can fail on an instrument or specimen that it has not seen. Measure samples of known diagnosis here,
        make a cohort of them, and test the model on it under Assays. Then record what you found.
      </p>
      <Findings card={card} />
      <VerificationFields model={model} value={verification} onChange={setVerification} />
    </Dialog>
  );
}
