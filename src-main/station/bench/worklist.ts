import { isOpen } from '../../../src-shared/lifecycle/measurement.ts';
import { appendAudit } from '../../store/audit.ts';
import type { Database } from '../../store/database.ts';
import { measurementsOfSample } from '../../store/measurements.ts';
import { combinedDetails, DETAIL_FIELDS, findPatientRecord, setDetails } from '../../store/patients.ts';
import { retryWaiting } from '../../store/readings.ts';
import {
  addToWorklist,
  clearWorklist,
  isImportUnfinished,
  markImportUnfinished,
  openOrdersOfKnownPatients,
  type Order,
  restoreWorklist,
  type WorklistEntry,
  worklistPage,
} from '../../store/orders.ts';
import { samplesOfPatient } from '../../store/samples.ts';
import { noteNewDetails } from '../../store/tests.ts';
import type { Handlers } from '../calls/handler.ts';
import { fillFromOrder } from '../clinical-values/enter-values.ts';
import type { Intake } from '../intake/intake.ts';
import type { RecordsProcess } from '../records-process/records-process.ts';
import { updateSample } from '../samples/sample-state.ts';
import type { Faults } from '../status/faults.ts';
import { changeInSlices } from '../transactions/in-slices.ts';
import type { Writer } from '../transactions/writer.ts';

/** A report that was signed without these details says nothing wrong, and stands. */
function fillBlanks(db: Database, actor: string, entry: WorklistEntry): void {
  const known = findPatientRecord(db, entry.patient);
  if (!known || DETAIL_FIELDS.every((field) => known[field] || !entry[field])) return;
  const [before, after] = [combinedDetails([known]), combinedDetails([known, entry])];
  setDetails(db, known.id, after);
  noteNewDetails(db, known.id);
  appendAudit(db, actor, {
    action: 'patient.changed',
    subject: `patient ${known.id}`,
    before,
    after,
    reason: 'From a worklist.',
  });
}

/** Its tube may have been measured already, or its patient be under way. */
function findSampleFor(db: Database, { state, patient, sampleKey }: Order): void {
  const known = state.kind === 'open' && findPatientRecord(db, patient);
  for (const { id, nameKey } of known ? samplesOfPatient(db, known.id) : []) {
    const seeksOrder = sampleKey === '' && measurementsOfSample(db, id).some((one) => isOpen(one.state));
    if (seeksOrder || nameKey === sampleKey) updateSample(db, id, { seeksOrder });
  }
}

function addEntries(db: Database, actor: string, entries: WorklistEntry[]): void {
  appendAudit(db, actor, { action: 'worklist.imported', subject: 'worklist', after: entries });
  for (const entry of entries) {
    const order = addToWorklist(db, entry);
    fillFromOrder(db, actor, order);
    findSampleFor(db, order);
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
