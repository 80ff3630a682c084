import { type ReactNode, useState } from 'react';
import type { BenchView } from '../../src-shared/api/bench.ts';
import { attempt, call } from '../station/client.ts';
import { Button } from '../ui/button.tsx';
import { Form, TextField } from '../ui/fields.tsx';
import { formatTime } from '../ui/format.ts';
import { Panel } from '../ui/layout.tsx';
import { useBenchDesk } from './bench-desk.tsx';

export function SampleEntry({ view }: { view: BenchView }): ReactNode {
  const { place } = useBenchDesk();
  const [code, setCode] = useState('');
  function submit(): void {
    if (code.trim()) place(code);
    setCode('');
  }
  return (
    <Panel title="Put a sample on the bench">
      <Form className="sample-entry" onSubmit={submit}>
        <TextField
          label="Patient or sample ID"
          hideLabel
          placeholder="Scan or type its ID"
          autoFocus
          value={code}
          onChange={setCode}
        />
        <Button type="submit" variant="primary" size="large">
          Put on
        </Button>
      </Form>
      {view.placement && (
        <div className="row small muted">
          <span className="fill">Clears itself at {formatTime(view.placement.expiresAt)} if no scan comes.</span>
          <Button size="small" onClick={() => attempt(call('bench.clear', { id: view.id }))}>
            Take off
          </Button>
        </div>
      )}
    </Panel>
  );
}
