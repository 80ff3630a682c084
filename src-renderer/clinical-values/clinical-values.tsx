import { type ReactNode, useState } from 'react';
import type { SampleDetail } from '../../src-shared/api/samples.ts';
import { valuesInWords } from '../../src-shared/learn/variables/predictors.ts';
import { call } from '../station/client.ts';
import { SheetImportButton } from '../tables/sheet-import.tsx';
import { Button } from '../ui/button.tsx';
import { formatCount } from '../ui/format.ts';
import { Notice } from '../ui/status.tsx';
import { toast } from '../ui/toasts.tsx';
import { ValuesDialog } from './values-dialog.tsx';

/** A sample's clinical values, with the ways to give or correct them. Nothing, where its models use none. */
export function ClinicalValues({ sample }: { sample: SampleDetail }): ReactNode {
  // The Bench may move on meanwhile, and what is typed belongs to the sample that was shown.
  const [editing, setEditing] = useState<SampleDetail | null>(null);
  const { neededValues, tests } = sample;
  const isWaiting = tests.some(({ lacking }) => lacking.length > 0);
  const isComplete = !isWaiting && neededValues.every(({ value }) => value !== null);
  const shown = neededValues.map(({ predictor, value }) => ({ name: predictor.name, value: value ?? 'not given' }));
  const actions = (
    <>
      <Button
        needs="values.set"
        size="small"
        variant={isWaiting ? 'primary' : 'secondary'}
        onClick={() => setEditing(sample)}
      >
        {isComplete ? 'Correct values' : 'Enter values'}
      </Button>
      {isWaiting && (
        <SheetImportButton
          needs="values.import"
          size="small"
          title="A sheet with a patient or sample column, and a column for each value"
          preview={(sheet) => call('values.preview', sheet)}
          store={async (sheet) => toast(`${formatCount(await call('values.import', sheet), 'sample')} got values.`)}
        >
          From a sheet
        </SheetImportButton>
      )}
    </>
  );
  return (
    <>
      {neededValues.length > 0 && (
        <Notice tone={isWaiting ? 'warn' : 'neutral'} title="Clinical values." actions={actions}>
          {valuesInWords(shown)}
        </Notice>
      )}
      {editing && <ValuesDialog sample={editing} onClose={() => setEditing(null)} />}
    </>
  );
}
