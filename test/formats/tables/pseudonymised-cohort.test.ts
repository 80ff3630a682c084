import { expect, test } from 'vitest';
import { readCohortTable } from '../../support/tables.ts';
import { pseudonymisedCohortCsv } from '../../../src-shared/formats/cohorts/pseudonymised-cohort.ts';
import { simulateCohort } from '../../../src-shared/simulator/cohort.ts';

test('a pseudonymised table keeps labels, spectra and who is who, and nothing that names anyone', async () => {
  const simulated = simulateCohort({ protocol: 'saliva-slide', patients: 14, seed: 1 });
  const rows = simulated.rows.map((row) => {
    const patient = row.patient.replace('SIM', 'Smith');
    return { ...row, patient, sample: patient, source: `${patient}.csv`, extras: { born: '1970-03-09' } };
  });
  const cohort = { ...simulated, rows, simulated: false };
  const csv = pseudonymisedCohortCsv(cohort);
  expect(csv).not.toMatch(/Smith|1970-03/);

  const byPatient = ({ rows, spectra }) =>
    Object.values(Object.groupBy(rows.keys(), (row) => rows[row].patient)).map((members) =>
      members.map((row) => `${rows[row].label} ${spectra[row][100].toPrecision(12)}`).join(),
    );
  const read = await readCohortTable(new TextEncoder().encode(csv));
  expect(byPatient(read).sort()).toEqual(byPatient(cohort).sort());
  expect(byPatient(read)).not.toEqual(byPatient(cohort));
  expect(pseudonymisedCohortCsv(simulated)).toContain('SIM-0001');
});
