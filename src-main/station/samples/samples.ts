import type { SampleEvidence } from '../../../src-shared/quality/evidence.ts';
import { wasWeighed } from '../../analysis/screening/screening-job.ts';
import type { Database } from '../../store/database.ts';
import { searchPatients } from '../../store/patient-search.ts';
import { getPatientRecord, mergedInto } from '../../store/patients.ts';
import { getReading } from '../../store/readings.ts';
import { getResult } from '../../store/results.ts';
import { latestSamplesOf, listedSamplesOf } from '../../store/sample-summaries.ts';
import type { Handlers } from '../calls/handler.ts';
import type { Examinations } from '../intake/examinations.ts';
import { isNewPatient, typedIdentity } from '../intake/names.ts';
import { jobOfResult } from '../screening/jobs.ts';
import type { Screening } from '../screening/screening.ts';
import type { Writer } from '../transactions/writer.ts';
import { endMeasurements } from './measurement-state.ts';
import { noteCondition } from './note-condition.ts';
import { sampleDetail } from './sample-detail.ts';
import { summariesOf } from './summaries.ts';

export const sampleHandlers = (
  db: Database,
  writer: Writer,
  examinations: Examinations,
  screening: Screening,
): Handlers<
  | 'patients.search'
  | 'patients.get'
  | 'patients.identify'
  | 'samples.*'
  | 'results.compare'
  | 'results.explain'
  | 'spectra.*'
> => ({
  'patients.search': ({ text, offset, limit }) => {
    const { total, patients } = searchPatients(db, text, offset, limit);
    const summaries = summariesOf(
      db,
      latestSamplesOf(
        db,
        patients.map(({ id }) => id),
      ),
    );
    const latest = new Map(summaries.map((summary) => [summary.patientId, summary]));
    return { total, patients: patients.map((patient) => ({ ...patient, latest: latest.get(patient.id) ?? null })) };
  },

  'patients.get': ({ id }) => ({ ...getPatientRecord(db, id), samples: summariesOf(db, listedSamplesOf(db, id)) }),

  'patients.identify': ({ patient, sample }) => {
    const identity = typedIdentity(db, patient, sample);
    return {
      ...identity,
      isNewPatient: isNewPatient(db, identity.patient),
      mergedInto: mergedInto(db, identity.patient),
    };
  },

  'samples.get': ({ id, measurementId, testId }) => sampleDetail(db, id, measurementId, testId),

  'samples.finish': ({ id }, { actor }) => writer.change(() => endMeasurements(db, actor, id, 'operator')),

  'samples.noteCondition': (note, { actor }) => writer.change(() => noteCondition(db, actor, note)),

  'results.compare': ({ id }) => {
    const result = getResult(db, id);
    const { modelId, protocol, inputs } = jobOfResult(db, result);
    if (modelId === null || !wasWeighed(result)) return null;
    const used = (JSON.parse(result.evidence) as SampleEvidence).replicates
      .filter(({ state }) => state === 'passed')
      .map(({ scans }) => inputs.scans.filter((stored) => scans.some((scan) => scan.used && scan.id === stored.id)));
    return screening.analysis.calls.compare(modelId, protocol, used);
  },

  'results.explain': ({ id }) => screening.analysis.calls.explain(jobOfResult(db, getResult(db, id))),

  'spectra.get': ({ readingId }) => examinations.spectrumOf(getReading(db, readingId)),
});
