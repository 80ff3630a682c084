import type { ReactNode } from 'react';
import type { Targets } from '../../../src-shared/learn/validation/call-rule.ts';
import { NumberField } from '../../ui/fields.tsx';

const LABELS = { sensitivity: 'Target sensitivity', specificity: 'Target specificity' };

export function TargetFields({ value, onChange }: { value: Targets; onChange: (value: Targets) => void }): ReactNode {
  return (
    <>
      <div className="columns">
        {(['sensitivity', 'specificity'] as const).map((target) => (
          <NumberField
            key={target}
            label={LABELS[target]}
            unit="%"
            min={50}
            max={99.9}
            value={Number((100 * value[target]).toFixed(2))}
            onChange={(percent) => onChange({ ...value, [target]: Number((percent / 100).toFixed(4)) })}
          />
        ))}
      </div>
      <p className="field-hint">
        Among the samples that get a call. The higher the targets, the more samples are left indeterminate.
      </p>
    </>
  );
}
