import { Search } from 'lucide-react';
import { type ComponentProps, type ReactNode, useEffect, useId, useRef, useState } from 'react';
import './fields.css';

interface Labelled {
  label: string;
  /** Keeps the label for screen readers only, as in a toolbar. */
  hideLabel?: boolean;
  hint?: ReactNode;
  error?: string | null;
}

interface Controlled<Value> {
  value: Value;
  onChange: (value: Value) => void;
}

type Native<Tag extends 'input' | 'select' | 'textarea'> = Omit<ComponentProps<Tag>, 'value' | 'onChange'>;
type ControlProps = Pick<ComponentProps<'input'>, 'id' | 'className' | 'aria-describedby' | 'aria-invalid'>;

function Field(props: Labelled & { children: (control: ControlProps) => ReactNode }): ReactNode {
  const { label, hideLabel, hint, error, children } = props;
  const id = useId();
  const note = error || hint;
  return (
    <div className="field">
      <label htmlFor={id} className={hideLabel ? 'visually-hidden' : 'field-label'}>
        {label}
      </label>
      {children({
        id,
        className: 'control',
        'aria-describedby': note ? `${id}-note` : undefined,
        'aria-invalid': !!error,
      })}
      {note && (
        <p id={`${id}-note`} className={error ? 'field-error' : 'field-hint'} role={error ? 'alert' : undefined}>
          {note}
        </p>
      )}
    </div>
  );
}

type TextFieldProps = Labelled & Controlled<string> & Native<'input'>;

export function TextField({ label, hideLabel, hint, error, onChange, ...input }: TextFieldProps): ReactNode {
  return (
    <Field {...{ label, hideLabel, hint, error }}>
      {(control) => (
        <input
          autoComplete="off"
          spellCheck={false}
          {...control}
          {...input}
          onChange={(event) => onChange(event.target.value)}
        />
      )}
    </Field>
  );
}

/** Reached by Ctrl+F. It never takes the focus by itself, since it would then take the bench's barcodes too. */
export function SearchField(props: TextFieldProps): ReactNode {
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    function focusOnShortcut(event: KeyboardEvent): void {
      if (!event.ctrlKey || event.altKey || event.code !== 'KeyF') return;
      event.preventDefault();
      field.current?.focus();
      field.current?.select();
    }
    addEventListener('keydown', focusOnShortcut);
    return () => removeEventListener('keydown', focusOnShortcut);
  }, []);
  return (
    <div className="search-field">
      <Search aria-hidden />
      <TextField ref={field} title="Ctrl+F" type="search" hideLabel placeholder={props.label} {...props} />
    </div>
  );
}

type TextAreaProps = Labelled & Controlled<string> & Native<'textarea'>;

export function TextArea({ label, hideLabel, hint, error, onChange, ...area }: TextAreaProps): ReactNode {
  return (
    <Field {...{ label, hideLabel, hint, error }}>
      {(control) => <textarea rows={3} {...control} {...area} onChange={(event) => onChange(event.target.value)} />}
    </Field>
  );
}

type NumberFieldProps<Value> = Labelled & Controlled<Value> & Native<'input'> & { unit?: string };

/** Null while it is empty. What is being typed stays as typed. */
export function OptionalNumberField({
  label,
  unit,
  value,
  onChange,
  ...rest
}: NumberFieldProps<number | null>): ReactNode {
  const [typed, setTyped] = useState<string | null>(null);
  return (
    <TextField
      type="number"
      step="any"
      {...rest}
      label={unit ? `${label} (${unit})` : label}
      value={typed ?? String(value ?? '')}
      onBlur={() => setTyped(null)}
      onChange={(text) => {
        setTyped(text);
        onChange(text === '' ? null : Number(text));
      }}
    />
  );
}

/** Left empty, it goes back to its last number. */
export function NumberField({ onChange, ...rest }: NumberFieldProps<number>): ReactNode {
  return <OptionalNumberField required {...rest} onChange={(value) => value !== null && onChange(value)} />;
}

export interface Option<Value> {
  value: Value;
  label: string;
  description?: string;
}

type SelectProps<Value> = Labelled & Controlled<Value> & Native<'select'> & { options: readonly Option<Value>[] };

export function Select<Value extends string | number | boolean | null>(props: SelectProps<Value>): ReactNode {
  const { label, hideLabel, hint, error, value, onChange, options, ...select } = props;
  return (
    <Field {...{ label, hideLabel, hint, error }}>
      {(control) => (
        <select
          {...control}
          {...select}
          value={String(value)}
          onChange={(event) => onChange(options[event.target.selectedIndex].value)}
        >
          {options.map((option) => (
            <option key={String(option.value)} value={String(option.value)}>
              {option.label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

interface CheckboxProps extends Omit<Native<'input'>, 'type'> {
  label: string;
  hint?: ReactNode;
  onChange: (checked: boolean) => void;
}

export function Checkbox({ label, hint, onChange, ...input }: CheckboxProps): ReactNode {
  return (
    <label className="checkbox">
      <input type="checkbox" {...input} onChange={(event) => onChange(event.target.checked)} />
      <span>
        {label}
        {hint && <span className="field-hint">{hint}</span>}
      </span>
    </label>
  );
}

interface ChoicesProps<Value> extends Pick<Labelled, 'label' | 'hideLabel'> {
  /** Undefined until a choice is made, where none is safe to assume. */
  value: Value | undefined;
  onChange: (value: Value) => void;
  options: readonly Option<Value>[];
  /** Cards show each option's description; segments suit a toolbar. */
  look?: 'cards' | 'segments';
}

export function Choices<Value extends string | number | boolean>(props: ChoicesProps<Value>): ReactNode {
  const { label, hideLabel, value, onChange, options, look = 'cards' } = props;
  const name = useId();
  return (
    <fieldset className="choices">
      <legend className={hideLabel ? 'visually-hidden' : 'field-label'}>{label}</legend>
      <div className={`choices-${look}`}>
        {options.map((option) => (
          <label key={String(option.value)}>
            <input type="radio" name={name} checked={option.value === value} onChange={() => onChange(option.value)} />
            <span>
              {option.label}
              {option.description && <span className="field-hint">{option.description}</span>}
            </span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

/** Enter submits it, once the browser's own checks of its fields have passed. */
export function Form({
  onSubmit,
  ...rest
}: Omit<ComponentProps<'form'>, 'onSubmit'> & { onSubmit: () => void }): ReactNode {
  return (
    <form
      className="stack"
      {...rest}
      onSubmit={(event) => {
        event.preventDefault();
        event.stopPropagation();
        onSubmit();
      }}
    />
  );
}
