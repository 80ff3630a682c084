import { Refusal } from '../../../src-shared/refusal.ts';
import {
  clashingDetail,
  combinedDetails,
  DETAIL_FIELDS,
  getListedPatient,
  mergePatient,
  type PatientDetails,
  setDetails,
} from '../../store/patients.ts';
import type { Handlers } from '../calls/handler.ts';
import type { Station } from '../station.ts';

const DETAILS = { name: 'names', secondId: 'second identifiers', birthDate: 'dates of birth' };

function changeDetails(station: Station, id: number, after: PatientDetails, reason: string | undefined): void {
  const { name, secondId, birthDate } = getListedPatient(station.db, id);
  const before = { name, secondId, birthDate };
  const changed = DETAIL_FIELDS.filter((field) => before[field] !== after[field]);
  if (changed.length === 0) return;
  if (!reason && changed.some((field) => before[field] !== '')) throw new Refusal('Give a reason for the correction.');
  setDetails(station.db, id, after);
  station.audit({ action: 'patient.changed', subject: `patient ${id}`, before, after, reason });
}

export const patientDetailHandlers = {
  'patients.update': (station, { id, reason, ...details }) => {
    if (details.birthDate && Date.parse(`${details.birthDate}T00:00`) > Date.now()) {
      throw new Refusal('The date of birth lies in the future.');
    }
    station.change(() => changeDetails(station, id, details, reason));
  },

  'patients.merge': (station, { id, intoId, reason }) =>
    station.intake.decideAfter(() => {
      const { db } = station;
      if (id === intoId) throw new Refusal('Choose two different records.');
      const [merged, kept] = [getListedPatient(db, id), getListedPatient(db, intoId)];
      const clash = clashingDetail(merged, kept);
      if (clash) {
        throw new Refusal(
          `The two records have different ${DETAILS[clash]}. If they are one person, correct one first.`,
        );
      }
      changeDetails(station, intoId, combinedDetails([kept, merged]), reason);
      const after = { sampleIds: mergePatient(db, id, intoId), patientId: intoId, patient: kept.patient };
      station.audit({ action: 'patient.merged', subject: `patient ${id}`, before: merged, after, reason });
    }),
} satisfies Partial<Handlers>;
