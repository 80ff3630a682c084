import type { ReactNode } from 'react';
import { TARGET_RANGE, type Targets, TARGETS_OF } from '../../../src-shared/learn/validation/call-rule.ts';
import { NumberField } from '../../ui/fields.tsx';

const inPercent = (share: number): number => Number((100 * share).toFixed(2));

/** Shows a share in per cent. */
export function PercentField(props: {
  label: string;
  range: readonly [number, number];
  value: number;
  onChange: (share: number) => void;
}): ReactNode {
  const { label, range, value, onChange } = props;
  return (
    <NumberField
      label={label}
      unit="%"
      min={inPercent(range[0])}
      max={inPercent(range[1])}
      value={inPercent(value)}
      onChange={(percent) => onChange(Math.min(range[1], Math.max(range[0], Number((percent / 100).toFixed(4)))))}
    />
  );
}

export function TargetFields(props: {
  shown?: (keyof Targets)[];
  value: Targets;
  onChange: (value: Targets) => void;
}): ReactNode {
  const { shown = TARGETS_OF.guarded, value, onChange } = props;
  return (
    <div className="columns">
      {shown.map((target) => (
        <PercentField
          key={target}
          label={`Target ${target}`}
          range={TARGET_RANGE}
          value={value[target]}
          onChange={(share) => onChange({ ...value, [target]: share })}
        />
      ))}
    </div>
  );
}
