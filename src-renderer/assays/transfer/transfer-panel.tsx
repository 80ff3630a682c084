import type { ReactNode } from 'react';
import type { Transfer } from '../../../src-shared/learn/transfer/summary.ts';
import { describeTransfer, standardsTable } from '../../../src-shared/learn/transfer/wording.ts';
import type { Quantity } from '../../../src-shared/quantity.ts';
import { Panel } from '../../ui/layout.tsx';
import { PlainTable } from '../../ui/plain-table.tsx';

export function TransferPanel({ transfer, quantity }: { transfer: Transfer; quantity?: Quantity }): ReactNode {
  const { headings, rows } = standardsTable(transfer, quantity?.unit);
  return (
    <Panel title="Transfer">
      <p>{describeTransfer(transfer, quantity?.unit).join(' ')}</p>
      <PlainTable
        label="Standards"
        rows={rows}
        columns={headings.map((header, at) => ({
          header,
          numeric: Boolean(quantity),
          cell: (row: string[]) => row[at],
        }))}
      />
    </Panel>
  );
}
