import type { SampleEvidence } from '../../../src-shared/quality/evidence.ts';
import { Refusal } from '../../../src-shared/refusal.ts';
import { wasWeighed } from '../../analysis/screening/screening-job.ts';
import type { Database } from '../../store/database.ts';
import { searchPatients } from '../../store/patient-search.ts';
import { getListedPatient } from '../../store/patients.ts';
import { getReading } from '../../store/readings.ts';
import { getResult } from '../../store/results.ts';
import { latestSummaries, summariesOfPatient } from '../../store/sample-summaries.ts';
import type { Handlers } from '../calls/handler.ts';
import type { Examinations } from '../intake/examinations.ts';
import { jobOfResult } from '../screening/jobs.ts';
import type { Screening } from '../screening/screening.ts';
import type { Writer } from '../transactions/writer.ts';
import { closeSample } from './close-sample.ts';
import { sampleDetail } from './sample-detail.ts';

export const sampleHandlers = (
  db: Database,
  writer: Writer,
  examinations: Examinations,
  screening: Screening,
): Handlers<
  'patients.search' | 'patients.get' | 'samples.*' | 'results.compare' | 'results.explain' | 'spectra.*'
> => ({
  'patients.search': ({ text, offset, limit }) => {
    const { total, patients } = searchPatients(db, text, offset, limit);
    const latest = latestSummaries(db, patients);
    return { total, patients: patients.map((patient) => ({ ...patient, latest: latest.get(patient.id) ?? null })) };
  },

  'patients.get': ({ id }) => ({ ...getListedPatient(db, id), samples: summariesOfPatient(db, id) }),

  'samples.get': ({ id }) => sampleDetail(db, id),

  'samples.finish': ({ id }, { actor }) => writer.change(() => closeSample(db, actor, id, 'operator')),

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

  'spectra.get': async ({ readingId }) => {
    const reading = getReading(db, readingId);
    const found = (await examinations.load(reading)).findings[reading.member];
    if (found.kind !== 'spectrum') throw new Refusal(found.cause);
    return found.acquisition.spectrum;
  },
});
