import { Refusal } from '../../../src-shared/refusal.ts';
import { searchPatients } from '../../store/patient-search.ts';
import { getListedPatient } from '../../store/patients.ts';
import { getReading } from '../../store/readings.ts';
import { getResult } from '../../store/results.ts';
import { latestSummaries, summariesOfPatient } from '../../store/sample-summaries.ts';
import type { Handlers } from '../handler.ts';
import { jobOfResult } from '../screening/jobs.ts';
import { closeSample } from './close-sample.ts';
import { sampleDetail } from './sample-detail.ts';

export const sampleHandlers = {
  'patients.search': ({ db }, { text, offset, limit }) => {
    const { total, patients } = searchPatients(db, text, offset, limit);
    const latest = latestSummaries(db, patients);
    return { total, patients: patients.map((patient) => ({ ...patient, latest: latest.get(patient.id) ?? null })) };
  },

  'patients.get': ({ db }, { id }) => ({ ...getListedPatient(db, id), samples: summariesOfPatient(db, id) }),

  'samples.get': ({ db }, { id }) => sampleDetail(db, id),

  'samples.finish': (station, { id }) => station.change(() => closeSample(station.db, station.actor, id, 'operator')),

  'results.compare': ({ db, screening }, { id }) =>
    screening.analysis.calls.compare(jobOfResult(db, getResult(db, id))),

  'results.explain': ({ db, screening }, { id }) =>
    screening.analysis.calls.explain(jobOfResult(db, getResult(db, id))),

  'spectra.get': async ({ db, examinations }, { readingId }) => {
    const reading = getReading(db, readingId);
    const found = (await examinations.load(reading)).findings[reading.member];
    if (found.kind !== 'spectrum') throw new Refusal(found.cause);
    return found.acquisition.spectrum;
  },
} satisfies Partial<Handlers>;
