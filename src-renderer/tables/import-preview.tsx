import { Fragment, type ReactNode } from 'react';
import type { ImportPreview } from '../../src-shared/api/tables.ts';
import { countsInWords, LAYOUT_NAMES, valuesInWords } from '../../src-shared/formats/tables/describe-import.ts';
import { Checkbox } from '../ui/fields.tsx';
import { capitalised, formatCount } from '../ui/format.ts';
import { ErrorNotice, Notice, Progress } from '../ui/status.tsx';
import { ColumnUses } from './column-uses.tsx';
import { ReadingChoices } from './reading-choices.tsx';
import type { Previewing } from './use-preview.ts';
import './tables.css';

const MOST_NOTES = 200;
const MOST_LABELS = 100;

type Shown = Previewing & { preview: ImportPreview };

function Ticks({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="row wrap ticks" role="group" aria-label={label}>
      <span className="field-label">{label}</span>
      {children}
    </div>
  );
}

function Sheets({ preview: { sheets }, choices, choose }: Shown): ReactNode {
  const used = choices.sheets ?? sheets.filter((sheet) => sheet.used).map(({ name }) => name);
  const tick = (name: string, on: boolean): void =>
    // The columns that were chosen may not be in the other sheets.
    choose({ sheets: on ? [...used, name] : used.filter((other) => other !== name), columns: [] });
  return (
    <Ticks label="Sheets">
      {sheets.map(({ name }) => (
        <Checkbox key={name} label={name} checked={used.includes(name)} onChange={(on) => tick(name, on)} />
      ))}
    </Ticks>
  );
}

function Labels({ preview: { labels, quantity }, choices, choose }: Shown): ReactNode {
  const pending = choices.pending ?? labels.filter((each) => each.pending).map(({ label }) => label);
  return (
    <Ticks label={quantity ? 'Not numbers (untick to leave out)' : 'Classes'}>
      {labels.slice(0, MOST_LABELS).map(({ label, patients }) => (
        <Checkbox
          key={label}
          label={`${label || (quantity ? 'No value' : 'No label')} (${formatCount(patients, 'patient')})`}
          disabled={label === ''}
          checked={label !== '' && !pending.includes(label)}
          onChange={(on) => choose({ pending: on ? pending.filter((other) => other !== label) : [...pending, label] })}
        />
      ))}
    </Ticks>
  );
}

function Outcome({ preview }: Shown): ReactNode {
  const { problem } = preview;
  if (problem) return <Notice tone={problem.question ? 'warn' : 'bad'}>{problem.message}</Notice>;
  const values = valuesInWords(preview);
  return (
    <Notice tone={preview.warnings.length > 0 ? 'info' : 'good'} title={`${countsInWords(preview)}.`}>
      {values && `${values}.`}
    </Notice>
  );
}

/** What the importer makes of the files, all of which the user can change before anything is stored. */
export function ImportPreviewPane({
  hasSpectra = false,
  ...previewing
}: Previewing & { hasSpectra?: boolean }): ReactNode {
  const { preview, error, isReading } = previewing;
  if (error) return <ErrorNotice error={error} />;
  if (!preview) return <Progress label="Reading" />;
  const shown = { ...previewing, preview };
  const { sheets, tables, labels, notes, warnings } = preview;
  return (
    <div className="stack import-preview" aria-busy={isReading}>
      <Outcome {...shown} />
      {warnings.map((warning) => (
        <Notice key={warning} tone="warn">
          {warning}
        </Notice>
      ))}
      {notes.length > 0 && (
        <ul className="import-notes scroll" aria-label="Notes" tabIndex={0}>
          {notes.slice(0, MOST_NOTES).map((note, index) => (
            <li key={index}>{note}</li>
          ))}
          {notes.length > MOST_NOTES && <li>And {notes.length - MOST_NOTES} more.</li>}
        </ul>
      )}
      {sheets.length > 0 && <Sheets {...shown} />}
      {tables.map((table, index) => (
        <Fragment key={index}>
          {(table.name || table.layout !== 'list') && (
            <h3 className="field-label truncate">
              {capitalised(
                [table.name, table.layout !== 'list' && LAYOUT_NAMES[table.layout]].filter(Boolean).join(': '),
              )}
            </h3>
          )}
          <ColumnUses table={table} {...shown} />
        </Fragment>
      ))}
      {labels.length > 0 && <Labels {...shown} />}
      <ReadingChoices hasSpectra={hasSpectra} {...shown} />
    </div>
  );
}
