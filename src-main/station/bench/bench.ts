import { Refusal } from '../../../src-shared/refusal.ts';
import { appendAudit } from '../../store/audit.ts';
import { endPlacements, getBench, insertPlacement, listWatchedBenches } from '../../store/benches.ts';
import type { Database } from '../../store/database.ts';
import { queueOfBench } from '../../store/sample-summaries.ts';
import { stationSettings } from '../../store/settings.ts';
import type { Handlers } from '../calls/handler.ts';
import { candidateSamples } from '../intake/choose-sample.ts';
import type { Identity } from '../intake/decision.ts';
import { ambiguityOf, identityOfCode, idObjection } from '../intake/names.ts';
import { reopenForRepeat, requireRepeatable } from '../samples/close-sample.ts';
import { sampleDetail } from '../samples/sample-detail.ts';
import { startSample } from '../samples/start-sample.ts';
import type { Writer } from '../transactions/writer.ts';
import { benchState } from './glance.ts';

/** Null leaves the choice of sample to the first scan. */
function sampleForIntent(
  db: Database,
  actor: string,
  benchId: number,
  identity: Identity,
  intent?: 'repeat' | 'new',
): number | null {
  const [sample] = candidateSamples(db, stationSettings(db), benchId, identity, Date.now());
  if (!intent || !sample?.closedBy || sample.controlId !== null) return null;
  if (intent === 'new') return startSample(db, actor, benchId, { ...identity, sample: null }, Date.now());
  requireRepeatable(db, sample.id);
  reopenForRepeat(db, actor, sample.id, 'The operator is measuring the specimen again.');
  return sample.id;
}

export const benchHandlers = (db: Database, writer: Writer): Handlers<'bench.*'> => ({
  'bench.list': (_, { person }) => {
    const glances = listWatchedBenches(db).map((bench) => benchState(db, bench).glance);
    return person ? glances : glances.map((glance) => ({ ...glance, label: null }));
  },

  'bench.get': ({ id }) => {
    const bench = getBench(db, id);
    const { glance, protocol, placement, sampleId } = benchState(db, bench);
    return {
      ...glance,
      protocol,
      placement,
      sample: sampleId === null ? null : sampleDetail(db, sampleId),
      lastBackgroundAt: bench.lastBackgroundAt,
      queue: queueOfBench(db, id),
    };
  },

  'bench.place': ({ id, code, sample, intent }, { actor, person }) => {
    const benchId = getBench(db, id).id;
    const settings = stationSettings(db);
    const identity = sample === undefined ? identityOfCode(db, code) : { patient: code, sample };
    const isLocked = person === null;
    if (isLocked && intent) throw new Refusal('Sign in to say whether this is a repeat or a new specimen.');
    const ambiguity = sample === undefined ? ambiguityOf(db, code, 'Put it on from the worklist.') : null;
    const objection = ambiguity ?? idObjection(db, settings, identity.patient);
    writer.change(() => {
      // Even a barcode that is refused means that the last sample has left the bench.
      endPlacements(db, benchId);
      if (objection) return;
      const placedAt = Date.now();
      insertPlacement(db, {
        benchId,
        patient: identity.patient,
        sampleName: identity.sample,
        sampleId: sampleForIntent(db, actor, benchId, identity, intent),
        placedAt,
        endsAt: placedAt + settings.benchTimeoutMinutes * 60_000,
      });
      appendAudit(db, actor, { action: 'bench.placed', subject: `bench ${benchId}`, after: { ...identity, intent } });
    });
    if (objection)
      throw new Refusal(isLocked ? 'That barcode was not accepted. Sign in and scan it again.' : objection);
  },

  'bench.clear': ({ id }, { actor }) =>
    writer.change(() => {
      endPlacements(db, id);
      appendAudit(db, actor, { action: 'bench.cleared', subject: `bench ${id}` });
    }),
});
