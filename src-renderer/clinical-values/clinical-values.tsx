import { type ReactNode, use } from 'react';
import type { SampleDetail } from '../../src-shared/api/samples.ts';
import { valuesInWords } from '../../src-shared/learn/variables/predictors.ts';
import { call } from '../station/client.ts';
import { SheetImportButton } from '../tables/sheet-import.tsx';
import { Button } from '../ui/button.tsx';
import { formatCount } from '../ui/format.ts';
import { Notice } from '../ui/status.tsx';
import { toast } from '../ui/toasts.tsx';
import { EditValues } from './values-editor.tsx';

/** A sample's clinical values, with the ways to give or correct them. Nothing, where its models use none. */
export function ClinicalValues({ sample }: { sample: SampleDetail }): ReactNode {
  const edit = use(EditValues);
  const { neededValues, tests } = sample;
  if (neededValues.length === 0) return null;
  const isWaiting = tests.some(({ lacking }) => lacking.length > 0);
  const isComplete = !isWaiting && neededValues.every(({ value }) => value !== null);
  const shown = neededValues.map(({ predictor, value }) => ({ name: predictor.name, value: value ?? 'not given' }));
  const actions = (
    <>
      <Button
        needs="values.set"
        size="small"
        variant={isWaiting ? 'primary' : 'secondary'}
        onClick={() => edit(sample)}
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
    <Notice tone={isWaiting ? 'warn' : 'neutral'} title="Clinical values." actions={actions}>
      {valuesInWords(shown)}
    </Notice>
  );
}
