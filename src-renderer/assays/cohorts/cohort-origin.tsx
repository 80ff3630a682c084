import type { ReactNode } from 'react';
import type { CallInput } from '../../../src-shared/api/contract.ts';
import type { Assay } from '../../../src-shared/api/settings.ts';
import { wordsFor } from '../../../src-shared/target-words.ts';
import { SAMPLING_MODES } from '../../settings/protocol-editor.tsx';
import { useCall } from '../../station/queries.ts';
import { Choices, Select, TextField } from '../../ui/fields.tsx';

/** The instrument is empty at first: a wrong answer would let the model screen where it has never been tried. */
export interface CohortOrigin extends Pick<CallInput<'cohorts.import'>, 'instrument' | 'samplingMode' | 'specimen'> {
  isElsewhere?: boolean;
}

const ELSEWHERE = '';

/** Where and how a cohort was measured. */
export function CohortOriginFields(props: {
  assay: Assay;
  value: CohortOrigin;
  onChange: (value: CohortOrigin) => void;
}): ReactNode {
  const { assay, value } = props;
  const { data: settings } = useCall('settings.get', {});
  const folders = settings?.folders.filter(({ assayId }) => assayId === (assay.panelId ?? assay.id)) ?? [];
  const local = [...new Set(folders.map(({ instrument }) => instrument))];
  const change = (part: Partial<CohortOrigin>): void => props.onChange({ ...value, ...part });
  return (
    <>
      {local.length > 0 && (
        <Choices<string>
          label="Which instrument measured them?"
          options={[
            ...local.map((name) => ({ value: name, label: name, description: 'On this station.' })),
            { value: ELSEWHERE, label: 'Another instrument', description: 'Its model must be verified here.' },
          ]}
          value={value.isElsewhere ? ELSEWHERE : value.instrument || undefined}
          onChange={(instrument) => change({ instrument, isElsewhere: instrument === ELSEWHERE })}
        />
      )}
      {(local.length === 0 || value.isElsewhere) && (
        <TextField
          label="Name of the instrument that measured them"
          hint={`A model gives no ${wordsFor(assay).answer} on any other instrument until you have verified it there.`}
          required
          value={value.instrument}
          onChange={(instrument) => change({ instrument })}
        />
      )}
      <details className="more">
        <summary>Specimen and sampling mode</summary>
        <div className="stack">
          <TextField
            label="Specimen"
            value={value.specimen ?? assay.protocol.specimen}
            onChange={(specimen) => change({ specimen })}
          />
          <Select
            label="Sampling mode"
            options={SAMPLING_MODES}
            value={value.samplingMode ?? assay.protocol.samplingMode}
            onChange={(samplingMode) => change({ samplingMode })}
          />
        </div>
      </details>
    </>
  );
}
