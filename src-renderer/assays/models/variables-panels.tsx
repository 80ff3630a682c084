import type { ReactNode } from 'react';
import type { VariablesReport } from '../../../src-shared/learn/variables/variables-report.ts';
import { variablesTables } from '../../../src-shared/learn/variables/variables-wording.ts';
import { Panel } from '../../ui/layout.tsx';
import { PlainTable } from '../../ui/plain-table.tsx';

/** What the spectra add to the predictors, and the figures of each subgroup. Nothing, where there are neither. */
export function VariablesPanels({ report }: { report: VariablesReport | undefined }): ReactNode {
  return variablesTables(report).map(({ title, note, headings, rows }) => (
    <Panel key={title} title={title} subtitle={note} flush>
      <PlainTable
        label={title}
        rows={rows}
        columns={headings.map((header, place) => ({ header, numeric: place > 0, cell: (row: string[]) => row[place] }))}
      />
    </Panel>
  ));
}
