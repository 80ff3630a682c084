import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { MethodDescription, SettingSchema } from '../../../src-shared/api/training.ts';
import type { Reference } from '../../../src-shared/learn/preprocess/reference.ts';
import type { Spec } from '../../../src-shared/learn/recipes/recipe.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Checkbox, NumberField, OptionalNumberField, Select } from '../../ui/fields.tsx';
import { ReferenceField } from './reference-field.tsx';

interface SettingProps {
  label: string;
  hideLabel?: boolean;
  schema: SettingSchema;
  value: unknown;
  onChange: (value: unknown) => void;
}

/** `trainingShare` becomes "Training share". */
const inWords = (name: string): string =>
  name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`).replace(/^./, (first) => first.toUpperCase());

const limitsOf = ({ type, minimum, maximum }: SettingSchema): object => ({
  min: minimum,
  max: maximum,
  step: type === 'integer' ? 1 : 'any',
});

function ListSetting({ label, hideLabel, schema, value, onChange }: SettingProps): ReactNode {
  const list = value as unknown[];
  const item = (index: number, itemSchema: SettingSchema, name: string): ReactNode => (
    <Setting
      label={`${label}, ${name}`}
      hideLabel
      schema={itemSchema}
      value={list[index]}
      onChange={(to) => onChange(list.with(index, to))}
    />
  );
  return (
    <fieldset className="setting-group">
      <legend className={hideLabel ? 'visually-hidden' : 'field-label'}>{label}</legend>
      {schema.prefixItems ? (
        <div className="row">
          {item(0, schema.prefixItems[0], 'from')} to {item(1, schema.prefixItems[1], 'to')}
        </div>
      ) : (
        <>
          {list.map((_, index) => (
            <div key={index} className="row">
              {item(index, schema.items as SettingSchema, String(index + 1))}
              <IconButton
                icon={X}
                label={`Remove number ${index + 1}`}
                disabled={list.length === 1}
                onClick={() => onChange(list.toSpliced(index, 1))}
              />
            </div>
          ))}
          <Button size="small" variant="quiet" icon={Plus} onClick={() => onChange([...list, list.at(-1)])}>
            Add another
          </Button>
        </>
      )}
    </fieldset>
  );
}

function Setting(props: SettingProps): ReactNode {
  const { schema, value, ...rest } = props;
  const field = { ...rest, hint: schema.description };
  if (schema.format === 'spectrum') return <ReferenceField {...field} value={value as Reference | null} />;
  if (schema.type === 'array') return <ListSetting {...props} />;
  if (schema.type === 'boolean') {
    return <Checkbox label={field.label} hint={field.hint} checked={value === true} onChange={field.onChange} />;
  }
  if (schema.enum) {
    return (
      <Select {...field} options={schema.enum.map((each) => ({ value: each, label: each }))} value={String(value)} />
    );
  }
  if (!schema.anyOf) return <NumberField {...field} {...limitsOf(schema)} value={Number(value)} />;
  // A number, or left empty for the word that stands in for one.
  const word = schema.anyOf.find((each) => each.const !== undefined)?.const;
  return (
    <OptionalNumberField
      {...field}
      {...limitsOf(schema.anyOf[0])}
      placeholder={String(word)}
      hint={`Leave it empty for "${String(word)}". ${schema.description ?? ''}`}
      value={typeof value === 'number' ? value : null}
      onChange={(to) => field.onChange(to ?? word)}
    />
  );
}

/** A field for each of a method's settings. One that the spec leaves out shows its default. */
export function SettingFields(props: {
  method: MethodDescription;
  value: Spec;
  onChange: (spec: Spec) => void;
}): ReactNode {
  const { method, value, onChange } = props;
  return Object.entries(method.settings).map(([name, schema]) => (
    <Setting
      key={`${method.type} ${name}`}
      label={schema.title ?? inWords(name)}
      schema={schema}
      value={value[name] ?? schema.default}
      onChange={(to) => onChange({ ...value, [name]: to })}
    />
  ));
}

/** The choice of one method among several, and its settings. */
export function MethodFields(props: {
  label: string;
  methods: MethodDescription[];
  value: Spec;
  onChange: (spec: Spec) => void;
}): ReactNode {
  const { label, methods, value, onChange } = props;
  const method = methods.find(({ type }) => type === value.type);
  return (
    <>
      <Select
        label={label}
        hint={method?.description}
        options={methods.map(({ type, title }) => ({ value: type, label: title }))}
        value={value.type}
        onChange={(type) => onChange({ type })}
      />
      {method && <SettingFields method={method} value={value} onChange={onChange} />}
    </>
  );
}
