import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import type { ImportPreview, Question, TableChoices } from '../../src-shared/api/tables.ts';
import { LAYOUT_NAMES } from '../../src-shared/formats/tables/describe-import.ts';
import { UNIT_OPTIONS } from '../settings/folder-fields.tsx';
import { useSettled } from '../ui/clock.ts';
import { type Option, OptionalNumberField, Select, TextField } from '../ui/fields.tsx';
import { capitalised } from '../ui/format.ts';
import type { Previewing } from './use-preview.ts';

type Shown = Previewing & { preview: ImportPreview };
type Listed = 'layout' | 'unit' | 'idsArePatients' | 'sharedIds' | 'dateOrder';

const LISTS: { [Choice in Listed]: { label: string; options: Option<NonNullable<TableChoices[Choice]>>[] } } = {
  layout: {
    label: 'Layout',
    options: (['rows', 'columns', 'long'] as const).map((value) => ({
      value,
      label: capitalised(LAYOUT_NAMES[value]),
    })),
  },
  unit: { label: 'Unit, where none is stated', options: UNIT_OPTIONS },
  idsArePatients: {
    label: 'IDs that begin alike are',
    options: [
      { value: false, label: 'One patient’s replicates' },
      { value: true, label: 'Different people' },
    ],
  },
  sharedIds: {
    label: 'An ID with two labels is',
    options: [
      { value: 'different-people', label: 'Two people' },
      { value: 'same-person', label: 'One person, with a sample of each' },
    ],
  },
  dateOrder: {
    label: 'Dates of birth have',
    options: [
      { value: 'day-first', label: 'The day first' },
      { value: 'month-first', label: 'The month first' },
    ],
  },
};

function ListedChoice({ name, choices, choose }: Shown & { name: Listed }): ReactNode {
  const { label, options } = LISTS[name];
  return (
    <Select<string | boolean | null>
      label={label}
      options={[{ value: null, label: 'Automatic' }, ...options]}
      value={choices[name] ?? null}
      onChange={(value) => choose({ [name]: value ?? undefined })}
    />
  );
}

function PatternField({ preview, choices, choose }: Shown): ReactNode {
  const [typed, setTyped] = useState(choices.pattern ?? '');
  const settled = useSettled(typed).trim();
  const apply = useEffectEvent(
    (pattern: string) => pattern !== (choices.pattern ?? '') && choose({ pattern: pattern || undefined }),
  );
  useEffect(() => void apply(settled), [settled]);
  return (
    <TextField
      label="Pattern of the names"
      title="Such as {label}_{patient}_{replicate}. It may also have {sample}, {scan}, and * to skip a part."
      placeholder={preview.pattern ?? 'Automatic'}
      value={typed}
      onChange={setTyped}
      // Enter would import with the pattern as it was a moment ago.
      onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
    />
  );
}

function ConversionField({ from, preview, choices, choose }: Shown & { from: string }): ReactNode {
  return (
    <OptionalNumberField
      label={`Factor from ${from} to ${preview.quantity?.unit}`}
      min={0}
      value={choices.conversion?.from === from ? choices.conversion.factor : null}
      onChange={(factor) => choose({ conversion: factor !== null && factor > 0 ? { from, factor } : undefined })}
    />
  );
}

/** The choices that are not about one column. Those that few files need appear when the importer asks for them. */
export function ReadingChoices({ hasSpectra, ...shown }: Shown & { hasSpectra: boolean }): ReactNode {
  const { preview, choices, choose } = shown;
  const [first] = preview.tables;
  const isRaised = (question: Question & keyof TableChoices): boolean =>
    preview.problem?.question === question || choices[question] !== undefined;
  const list = preview.tables.find(({ headingRow }) => headingRow > 0);
  const hasDates = first?.columns.some(({ use }) => use === 'dateOfBirth');
  return (
    <div className="columns three">
      {preview.otherUnit && <ConversionField from={preview.otherUnit} {...shown} />}
      {hasSpectra && <PatternField {...shown} />}
      {hasSpectra && <ListedChoice name="unit" {...shown} />}
      {hasSpectra && (first?.layout !== 'list' || isRaised('layout')) && <ListedChoice name="layout" {...shown} />}
      {(preview.grouped || isRaised('idsArePatients')) && <ListedChoice name="idsArePatients" {...shown} />}
      {isRaised('sharedIds') && <ListedChoice name="sharedIds" {...shown} />}
      {(!hasSpectra || list || isRaised('headingRow')) && (
        <OptionalNumberField
          label="Row of the headings (0 for none)"
          min={0}
          max={1000}
          step={1}
          value={choices.headingRow ?? list?.headingRow ?? null}
          onChange={(row) =>
            choose({ headingRow: row !== null && Number.isInteger(row) && row >= 0 && row <= 1000 ? row : undefined })
          }
        />
      )}
      {(hasDates || isRaised('dateOrder')) && <ListedChoice name="dateOrder" {...shown} />}
    </div>
  );
}
