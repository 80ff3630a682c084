import { accepted } from '../../../src-shared/formats/tables/preview.ts';
import { type ClinicalValue, readAmong } from '../../../src-shared/learn/variables/predictors.ts';
import { Refusal } from '../../../src-shared/refusal.ts';
import { valuesOfSample } from '../../store/clinical-values.ts';
import type { Database } from '../../store/database.ts';
import type { Handlers } from '../calls/handler.ts';
import type { RecordsProcess } from '../records-process/records-process.ts';
import { changeInSlices, toJsonSlices } from '../transactions/in-slices.ts';
import type { Writer } from '../transactions/writer.ts';
import { contradicting, enterValues, fillValues } from './enter-values.ts';
import type { SampleValues } from './match-sheet.ts';
import { predictorsOfSample } from './needed-values.ts';

const SAMPLES_A_SLICE = 200;

function readTyped(db: Database, sampleId: number, typed: ClinicalValue[]): ClinicalValue[] {
  const predictors = predictorsOfSample(db, sampleId);
  return typed.map((each) => {
    if (each.value === '') return each;
    const { value, problem } = readAmong(predictors, each);
    if (problem !== undefined) throw new Refusal(problem);
    return { name: each.name, value };
  });
}

export const clinicalValueHandlers = (db: Database, writer: Writer, records: RecordsProcess): Handlers<'values.*'> => ({
  'values.set': ({ sampleId, values: typed, reason }, { actor }) =>
    writer.change(() => {
      const values = readTyped(db, sampleId, typed);
      const isCorrection = contradicting(valuesOfSample(db, sampleId), values).length > 0;
      if (isCorrection && !reason) throw new Refusal('Give a reason for the correction.');
      enterValues(db, actor, sampleId, values, reason);
    }),

  'values.preview': async ({ bytes, choices }) =>
    (await records.reader.calls.matchValuesSheet(records.file, bytes, choices)).preview,

  'values.import': async ({ bytes, choices }, { actor }) => {
    const matches = accepted(await records.reader.calls.matchValuesSheet(records.file, bytes, choices));
    await changeInSlices(writer, toJsonSlices(matches, SAMPLES_A_SLICE), (some: SampleValues[]) => {
      for (const { sampleId, values } of some) fillValues(db, actor, sampleId, values, 'From a sheet.');
    });
    return new Set(matches.map(({ sampleId }) => sampleId)).size;
  },
});
