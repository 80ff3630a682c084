import { identifierKey } from '../../identifiers.ts';
import { Refusal } from '../../refusal.ts';
import type { TableKind } from './column-roles.ts';
import { importList } from './import-list.ts';
import { withoutPersonalColumns } from './personal-columns.ts';
import type { Import } from './preview.ts';

/** Whatever is known about each patient, such as age or site, by `identifierKey` and then by heading. */
export type PatientDetails = Map<string, Record<string, string>>;

export const BY_PATIENT: TableKind = { roles: ['patient'], needs: [['patient']], others: 'detail' };

export async function readDetails(bytes: Uint8Array, pass: Import): Promise<PatientDetails> {
  const patients: PatientDetails = new Map();
  for (const { required, extras, source } of withoutPersonalColumns(await importList(bytes, BY_PATIENT, pass), pass)) {
    const patient = required('patient');
    const earlier = patients.get(identifierKey(patient)) ?? {};
    const clash = Object.keys(earlier).find((name) => Object.hasOwn(extras, name) && extras[name] !== earlier[name]);
    if (clash) throw new Refusal(`In ${source}, patient ${patient} has a second value for "${clash}".`);
    patients.set(identifierKey(patient), { ...earlier, ...extras });
  }
  pass.preview.counts.patients = patients.size;
  return patients;
}
