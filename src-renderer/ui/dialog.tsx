import { type ReactNode, useId, useLayoutEffect, useRef, useState } from 'react';
import { useDraftAge } from '../station/seen.ts';
import { Button } from './button.tsx';
import { Form, TextField } from './fields.tsx';
import { ErrorNotice } from './status.tsx';
import './overlays.css';

interface Action {
  label: string;
  /** The dialog closes when it resolves, and stays open with the message when it rejects. */
  run: (closed: AbortSignal) => unknown;
  /** True while `run` would stop at its signal. Otherwise a running action cannot be cancelled. */
  canStop?: boolean;
  danger?: boolean;
  disabled?: boolean;
}

interface DialogProps {
  title: string;
  onClose: () => void;
  /** The main button. */
  action?: Action;
  wide?: boolean | 'widest';
  children: ReactNode;
}

/** Modal for as long as it is mounted. Enter runs the action and Escape closes it. */
export function Dialog({ title, onClose, action, wide, children }: DialogProps): ReactNode {
  const element = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const [running, setRunning] = useState(false);
  const [error, setError] = useState<Error | null>(null);
  const [closed] = useState(() => new AbortController());
  const wasCancelled = useRef(false);
  const isCommitted = running && !action?.canStop;
  useDraftAge(action !== undefined);

  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>('input:invalid')?.focus();
    return () => {
      closed.abort();
      // Closing it before it is removed gives the focus back to where it was.
      dialog?.close();
    };
  }, [closed]);

  function cancel(): void {
    wasCancelled.current = true;
    onClose();
  }

  function submit(): void {
    if (!action || running) return;
    setRunning(true);
    Promise.resolve()
      .then(() => action.run(closed.signal))
      .then(() => wasCancelled.current || onClose(), setError)
      .finally(() => setRunning(false));
  }

  return (
    <dialog
      ref={element}
      className="dialog"
      data-wide={wide}
      aria-labelledby={titleId}
      onKeyDown={(event) => event.stopPropagation()}
      onCancel={(event) => {
        event.stopPropagation();
        if (isCommitted) event.preventDefault();
        else cancel();
      }}
      // The browser gives way to a second Escape, whatever the page says.
      onClose={() => element.current?.showModal()}
    >
      <Form onSubmit={submit}>
        <h2 id={titleId}>{title}</h2>
        <div className="dialog-body stack scroll">{children}</div>
        <ErrorNotice error={error} />
        <div className="row push">
          <Button disabled={isCommitted} onClick={cancel}>
            {action ? 'Cancel' : 'Close'}
          </Button>
          {action && (
            <Button type="submit" variant={action.danger ? 'danger' : 'primary'} disabled={action.disabled || running}>
              {action.label}
            </Button>
          )}
        </div>
      </Form>
    </dialog>
  );
}

interface ReasonPromptProps {
  title: string;
  confirmLabel: string;
  onConfirm: (reason: string) => unknown;
  onClose: () => void;
  /** Usual reasons, which one click fills in. */
  suggestions?: readonly string[];
  danger?: boolean;
  wide?: boolean;
  /** True while something besides the reason is missing. */
  disabled?: boolean;
  /** What will happen, and any further fields. */
  children?: ReactNode;
}

export function ReasonPrompt(props: ReasonPromptProps): ReactNode {
  const { title, confirmLabel, onConfirm, onClose, suggestions = [], danger, wide, children } = props;
  const [reason, setReason] = useState('');
  const disabled = props.disabled || !reason.trim();
  const action = { label: confirmLabel, run: () => onConfirm(reason.trim()), danger, disabled };
  return (
    <Dialog title={title} wide={wide} onClose={onClose} action={action}>
      {children}
      <TextField label="Reason" hint="Kept in the audit trail." required value={reason} onChange={setReason} />
      {suggestions.length > 0 && (
        <div className="row wrap">
          {suggestions.map((suggestion) => (
            <Button key={suggestion} size="small" onClick={() => setReason(suggestion)}>
              {suggestion}
            </Button>
          ))}
        </div>
      )}
    </Dialog>
  );
}
