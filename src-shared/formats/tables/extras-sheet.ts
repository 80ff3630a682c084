import { identifierKey } from '../../identifiers.ts';
import { Refusal } from '../../refusal.ts';
import { hasPatient, readSheet } from './sheet.ts';

/** Whatever is known about each patient, such as age or site, by `identifierKey` and then by heading. */
export async function readExtrasSheet(bytes: Uint8Array): Promise<Map<string, Record<string, string>>> {
  const needs = 'The sheet needs a column headed "patient".';
  const patients = new Map<string, Record<string, string>>();
  for (const { required, extras, source } of await readSheet(bytes, { roles: ['patient'], fits: hasPatient, needs })) {
    const patient = required('patient');
    const earlier = patients.get(identifierKey(patient)) ?? {};
    const clash = Object.keys(earlier).find((name) => Object.hasOwn(extras, name) && extras[name] !== earlier[name]);
    if (clash) throw new Refusal(`In ${source}, patient ${patient} has a second value for "${clash}".`);
    patients.set(identifierKey(patient), { ...earlier, ...extras });
  }
  return patients;
}
