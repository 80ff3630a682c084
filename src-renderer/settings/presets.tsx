import type { ReactNode } from 'react';
import { PROTOCOL_PRESETS, type ProtocolPreset } from '../../src-shared/quality/protocols.ts';
import { Choices } from '../ui/fields.tsx';

const OPTIONS = PROTOCOL_PRESETS.map(({ name, description }, value) => ({ value, label: name, description }));

export function PresetChoice(props: { value: ProtocolPreset; onChange: (preset: ProtocolPreset) => void }): ReactNode {
  return (
    <Choices
      label="Protocol"
      hideLabel
      options={OPTIONS}
      value={PROTOCOL_PRESETS.indexOf(props.value)}
      onChange={(index) => props.onChange(PROTOCOL_PRESETS[index])}
    />
  );
}
