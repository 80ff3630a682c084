import type { OrderRequest } from '../../../src-shared/order-request.ts';
import { appendAudit } from '../../store/audit.ts';
import type { Database } from '../../store/database.ts';
import { openOrdersOfKnownPatients } from '../../store/orders.ts';
import { retryWaiting } from '../../store/readings.ts';
import {
  clearWorklist,
  isImportUnfinished,
  markImportUnfinished,
  restoreWorklist,
  worklistPage,
} from '../../store/worklist.ts';
import type { Handlers } from '../calls/handler.ts';
import type { Intake } from '../intake/intake.ts';
import { findSampleFor } from '../orders/find-sample.ts';
import { placeOrder } from '../orders/place-order.ts';
import { stationCodes } from '../orders/test-codes.ts';
import type { RecordsProcess } from '../records-process/records-process.ts';
import type { Faults } from '../status/faults.ts';
import { changeInSlices } from '../transactions/in-slices.ts';
import type { Writer } from '../transactions/writer.ts';

function addEntries(db: Database, actor: string, entries: OrderRequest[]): void {
  appendAudit(db, actor, { action: 'worklist.imported', subject: 'worklist', after: entries });
  const placer = { actor, origin: 'import', codes: stationCodes(db) } as const;
  for (const entry of entries) placeOrder(db, placer, entry);
}

/** A long list is stored a slice at a time, so a crash can leave part of one. */
export function tellOfUnfinishedImport(db: Database, faults: Faults): void {
  const message = 'Amide stopped in the middle of importing a worklist. Import that list again.';
  faults.set('worklist', isImportUnfinished(db) ? message : null);
}

export const worklistHandlers = (
  db: Database,
  writer: Writer,
  faults: Faults,
  intake: Intake,
  records: RecordsProcess,
): Handlers<'worklist.*'> => ({
  'worklist.get': ({ offset }) => worklistPage(db, offset),

  'worklist.preview': ({ bytes, choices }) => records.reader.calls.previewWorklist(records.file, bytes, choices),

  'worklist.import': async ({ bytes, choices }, { actor }) => {
    const { rows, slices } = await records.inOwnProcess((calls) => calls.checkWorklist(records.file, bytes, choices));
    writer.change(() => markImportUnfinished(db, true));
    await changeInSlices(writer, slices, (entries: OrderRequest[]) => addEntries(db, actor, entries));
    await intake.decideAfter(() => {
      markImportUnfinished(db, false);
      retryWaiting(db, ['unknown-id', 'unassigned']);
    });
    tellOfUnfinishedImport(db, faults);
    return rows;
  },

  'worklist.clear': (_, { actor }) => {
    const { clearance } = writer.change(() => {
      markImportUnfinished(db, false);
      const before = clearWorklist(db);
      appendAudit(db, actor, { action: 'worklist.cleared', subject: 'worklist', before });
      return before;
    });
    tellOfUnfinishedImport(db, faults);
    return clearance;
  },

  'worklist.restore': ({ clearance }, { actor }) =>
    intake.decideAfter(() => {
      const after = { clearance, rows: restoreWorklist(db, clearance) };
      appendAudit(db, actor, { action: 'worklist.restored', subject: 'worklist', after });
      for (const order of openOrdersOfKnownPatients(db)) findSampleFor(db, order);
      retryWaiting(db, ['unknown-id', 'unassigned']);
    }),
});
