import { ArrowDown, ArrowUp, Plus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { MethodDescription } from '../../../src-shared/api/training.ts';
import type { Spec } from '../../../src-shared/learn/recipes/recipe.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Select } from '../../ui/fields.tsx';
import { SettingFields } from './setting-fields.tsx';

/** The open step is the one whose settings and effect are shown. */
export function StepList(props: {
  methods: MethodDescription[];
  steps: Spec[];
  openIndex: number;
  onChange: (steps: Spec[], openIndex: number) => void;
}): ReactNode {
  const { methods, steps, openIndex, onChange } = props;
  const [adding, setAdding] = useState(methods[0].type);
  const move = (from: number, to: number): void => onChange(steps.toSpliced(from, 1).toSpliced(to, 0, steps[from]), to);
  return (
    <>
      {steps.map((step, index) => {
        const method = methods.find(({ type }) => type === step.type);
        const title = method?.title ?? step.type;
        const isOpen = index === openIndex;
        return (
          <div key={index} className="recipe-step" data-open={isOpen}>
            <div className="row">
              <Button variant="quiet" aria-expanded={isOpen} onClick={() => onChange(steps, index)}>
                <span className="truncate">
                  {index + 1}. {title}
                </span>
              </Button>
              <IconButton
                size="small"
                icon={ArrowUp}
                label={`Move ${title} earlier`}
                disabled={index === 0}
                onClick={() => move(index, index - 1)}
              />
              <IconButton
                size="small"
                icon={ArrowDown}
                label={`Move ${title} later`}
                disabled={index === steps.length - 1}
                onClick={() => move(index, index + 1)}
              />
              <IconButton
                size="small"
                icon={X}
                label={`Remove ${title}`}
                onClick={() => onChange(steps.toSpliced(index, 1), Math.max(0, index - 1))}
              />
            </div>
            {isOpen && method && (
              <div className="stack">
                <p className="field-hint">{method.description}</p>
                <SettingFields method={method} value={step} onChange={(to) => onChange(steps.with(index, to), index)} />
              </div>
            )}
          </div>
        );
      })}
      <div className="field-and-button">
        <Select
          label="Step to add"
          hideLabel
          options={methods.map(({ type, title }) => ({ value: type, label: title }))}
          value={adding}
          onChange={setAdding}
        />
        <Button icon={Plus} onClick={() => onChange([...steps, { type: adding }], steps.length)}>
          Add step
        </Button>
      </div>
    </>
  );
}
