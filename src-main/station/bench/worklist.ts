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
import { changeInSlices } from '../transactions/in-slices.ts';
import type { Station } from '../station.ts';

function fillBlanks(station: Station, entry: WorklistEntry): void {
  const known = findListedPatient(station.db, entry.patient);
  if (!known || DETAIL_FIELDS.every((field) => known[field] || !entry[field])) return;
  const [before, after] = [combinedDetails([known]), combinedDetails([known, entry])];
  addDetails(station.db, known.id, after);
  station.audit({
    action: 'patient.changed',
    subject: `patient ${known.id}`,
    before,
    after,
    reason: 'From a worklist.',
  });
}

function addEntries(station: Station, entries: WorklistEntry[]): void {
  station.audit({ action: 'worklist.imported', subject: 'worklist', after: entries });
  for (const entry of entries) {
    addToWorklist(station.db, entry);
    fillBlanks(station, entry);
  }
}

/** A long list is stored a slice at a time, so a crash can leave part of one. */
export function tellOfUnfinishedImport({ db, faults }: Station): void {
  const message = 'Amide stopped in the middle of importing a worklist. Import that list again.';
  faults.set('worklist', isImportUnfinished(db) ? message : null);
}

export const worklistHandlers = {
  'worklist.get': ({ db }, { offset }) => worklistPage(db, offset),

  'worklist.preview': ({ records }, { bytes, choices }) =>
    records.reader.calls.previewWorklist(records.file, bytes, choices),

  'worklist.import': async (station, { bytes, choices }) => {
    const { db, intake, records } = station;
    const { rows, slices } = await records.inOwnProcess((calls) => calls.checkWorklist(records.file, bytes, choices));
    station.change(() => markImportUnfinished(db, true));
    await changeInSlices(station, slices, (entries: WorklistEntry[]) => addEntries(station, entries));
    await intake.decideAfter(() => {
      markImportUnfinished(db, false);
      retryWaiting(db, ['unknown-id', 'unassigned']);
    });
    tellOfUnfinishedImport(station);
    return rows;
  },

  'worklist.clear': (station) => {
    station.change(() => {
      markImportUnfinished(station.db, false);
      station.audit({ action: 'worklist.cleared', subject: 'worklist', before: { rows: clearWorklist(station.db) } });
    });
    tellOfUnfinishedImport(station);
  },
} satisfies Partial<Handlers>;
