import { labelOf } from '../../../src-shared/identifiers.ts';
import { Refusal } from '../../../src-shared/refusal.ts';
import type { Database } from '../../store/database.ts';
import { getMeasurement, measurementsOfSample } from '../../store/measurements.ts';
import { getSample, identityOfSample } from '../../store/samples.ts';
import { getScan, scansOfMeasurement } from '../../store/scans.ts';
import { firstTest } from '../../store/tests.ts';
import type { Handlers } from '../calls/handler.ts';
import type { Writer } from '../transactions/writer.ts';
import { countAgain } from './count-again.ts';
import { previewReassign, reassign } from './reassign.ts';
import { correctScans, type ScanChange, undoCorrections } from './scan-changes.ts';

function swapOf(db: Database, sampleIds: [number, number]): ScanChange[] {
  const [a, b] = sampleIds.map((id) => getMeasurement(db, firstTest(db, id).measurementId));
  if (a.id === b.id) throw new Refusal('Choose two different samples.');
  if (a.benchId !== b.benchId) throw new Refusal('These two were not measured on one instrument for one assay.');
  if (a.scanCount === 0 || b.scanCount === 0) throw new Refusal('One of the two has no scans. Reassign the other’s.');
  if (sampleIds.some((id) => getSample(db, id).controlLotId !== null)) {
    throw new Refusal('A control’s run stays as it was judged. Reassign the scans instead.');
  }
  const repeated = [a, b].find(({ id, sampleId }) =>
    measurementsOfSample(db, sampleId).some((other) => other.id !== id && other.countedScans > 0),
  );
  if (repeated) {
    throw new Refusal(
      `${labelOf(identityOfSample(db, repeated.sampleId))} was measured more than once, and Amide cannot know each time which tube it was. Reassign the scans of each measurement that is the other patient’s.`,
    );
  }
  const moves = (from: number, to: number): ScanChange[] =>
    scansOfMeasurement(db, from).map((scan) => ({ scan, to: { measurementId: to } }));
  return [...moves(a.id, b.id), ...moves(b.id, a.id)];
}

export const correctionHandlers = (db: Database, writer: Writer): Handlers<'scans.*'> => ({
  'scans.exclude': ({ ids, reason }, { actor }) =>
    writer.change(() => {
      const counted = [...new Set(ids)].map((id) => getScan(db, id)).filter(({ state }) => state === 'counted');
      const changes = counted.map((scan): ScanChange => ({ scan, to: { state: 'excluded' } }));
      correctScans(db, actor, changes, { action: 'excluded', reason });
      return counted.map(({ id }) => id);
    }),

  'scans.countAgain': ({ ids, reason }, { actor }) =>
    writer.change(() => {
      const scans = [...new Set(ids)].map((id) => getScan(db, id));
      correctScans(db, actor, countAgain(db, scans), { action: 'reinstated', reason, isOneChange: true });
    }),

  'scans.previewReassign': (request) => previewReassign(db, request),

  'scans.reassign': (request, { actor }) => writer.change(() => ({ sampleId: reassign(db, actor, request) })),

  'scans.swap': ({ sampleIds, reason }, { actor }) =>
    writer.change(() => {
      const changes = swapOf(db, sampleIds);
      correctScans(db, actor, changes, { action: 'reassigned', reason, isOneChange: true });
      return changes.map(({ scan }) => scan.id);
    }),

  'scans.undo': ({ ids }, { actor }) => writer.change(() => undoCorrections(db, actor, ids)),
});
