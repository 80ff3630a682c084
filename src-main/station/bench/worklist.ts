import { readWorklist } from '../../../src-shared/formats/tables/worklist.ts';
import { retryWaiting } from '../../store/readings.ts';
import { addToWorklist, clearWorklist, listWorklist } from '../../store/worklist.ts';
import type { Handlers } from '../handler.ts';

export const worklistHandlers = {
  'worklist.get': ({ db }) => listWorklist(db),

  'worklist.import': async (station, { bytes }) => {
    const { db, intake } = station;
    const entries = (await readWorklist(bytes)).map(({ patient, sample, name, secondId, dateOfBirth }) => ({
      patient,
      sample,
      name: name ?? '',
      secondId: secondId ?? '',
      birthDate: dateOfBirth ?? '',
    }));
    await intake.decideAfter(() => {
      for (const entry of entries) addToWorklist(db, entry);
      station.audit({ action: 'worklist.imported', subject: 'worklist', after: entries });
      retryWaiting(db, ['unknown-id', 'unassigned']);
    });
    return entries.length;
  },

  'worklist.clear': (station) =>
    station.change(() => {
      station.audit({ action: 'worklist.cleared', subject: 'worklist', before: { rows: clearWorklist(station.db) } });
    }),
} satisfies Partial<Handlers>;
