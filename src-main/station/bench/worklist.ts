import { appendAudit } from '../../store/audit.ts';
import type { Database } from '../../store/database.ts';
import { addDetails, combinedDetails, DETAIL_FIELDS, findListedPatient } from '../../store/patients.ts';
import { retryWaiting } from '../../store/readings.ts';
import {
  addToWorklist,
  clearWorklist,
  isImportUnfinished,
  markImportUnfinished,
  type WorklistEntry,
  worklistPage,
} from '../../store/worklist.ts';
import type { Handlers } from '../calls/handler.ts';
import type { Intake } from '../intake/intake.ts';
import type { RecordsProcess } from '../records-process/records-process.ts';
import type { Faults } from '../status/faults.ts';
import { changeInSlices } from '../transactions/in-slices.ts';
import type { Writer } from '../transactions/writer.ts';

function fillBlanks(db: Database, actor: string, entry: WorklistEntry): void {
  const known = findListedPatient(db, entry.patient);
  if (!known || DETAIL_FIELDS.every((field) => known[field] || !entry[field])) return;
  const [before, after] = [combinedDetails([known]), combinedDetails([known, entry])];
  addDetails(db, known.id, after);
  appendAudit(db, actor, {
    action: 'patient.changed',
    subject: `patient ${known.id}`,
    before,
    after,
    reason: 'From a worklist.',
  });
}

function addEntries(db: Database, actor: string, entries: WorklistEntry[]): void {
  appendAudit(db, actor, { action: 'worklist.imported', subject: 'worklist', after: entries });
  for (const entry of entries) {
    addToWorklist(db, entry);
    fillBlanks(db, actor, entry);
  }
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
    await changeInSlices(writer, slices, (entries: WorklistEntry[]) => addEntries(db, actor, entries));
    await intake.decideAfter(() => {
      markImportUnfinished(db, false);
      retryWaiting(db, ['unknown-id', 'unassigned']);
    });
    tellOfUnfinishedImport(db, faults);
    return rows;
  },

  'worklist.clear': (_, { actor }) => {
    writer.change(() => {
      markImportUnfinished(db, false);
      appendAudit(db, actor, { action: 'worklist.cleared', subject: 'worklist', before: { rows: clearWorklist(db) } });
    });
    tellOfUnfinishedImport(db, faults);
  },
});
