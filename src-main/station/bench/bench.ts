import { Refusal } from '../../../src-shared/refusal.ts';
import { endPlacements, getBench, insertPlacement, listWatchedBenches } from '../../store/benches.ts';
import { queueOfBench } from '../../store/sample-summaries.ts';
import { stationSettings } from '../../store/settings.ts';
import type { Handlers } from '../calls/handler.ts';
import { candidateSamples } from '../intake/choose-sample.ts';
import type { Identity } from '../intake/decision.ts';
import { ambiguityOf, identityOfCode, idObjection } from '../intake/names.ts';
import { reopenForRepeat, requireRepeatable } from '../samples/close-sample.ts';
import { sampleDetail } from '../samples/sample-detail.ts';
import { startSample } from '../samples/start-sample.ts';
import type { Station } from '../station.ts';
import { benchState } from './glance.ts';

/** Null leaves the choice of sample to the first scan. */
function sampleForIntent(
  station: Station,
  benchId: number,
  identity: Identity,
  intent?: 'repeat' | 'new',
): number | null {
  const { db, actor } = station;
  const [sample] = candidateSamples(db, stationSettings(db), benchId, identity, Date.now());
  if (!intent || !sample?.closedBy || sample.controlId !== null) return null;
  if (intent === 'new') return startSample(db, actor, benchId, { ...identity, sample: null }, Date.now());
  requireRepeatable(db, sample.id);
  reopenForRepeat(db, actor, sample.id, 'The operator is measuring the specimen again.');
  return sample.id;
}

export const benchHandlers = {
  'bench.list': ({ db, session }) => {
    const glances = listWatchedBenches(db).map((bench) => benchState(db, bench).glance);
    return session.person ? glances : glances.map((glance) => ({ ...glance, label: null }));
  },

  'bench.get': ({ db }, { id }) => {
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

  'bench.place': (station, { id, code, sample, intent }) => {
    const { db } = station;
    const benchId = getBench(db, id).id;
    const settings = stationSettings(db);
    const identity = sample === undefined ? identityOfCode(db, code) : { patient: code, sample };
    const isLocked = station.session.person === null;
    if (isLocked && intent) throw new Refusal('Sign in to say whether this is a repeat or a new specimen.');
    const ambiguity = sample === undefined ? ambiguityOf(db, code, 'Put it on from the worklist.') : null;
    const objection = ambiguity ?? idObjection(db, settings, identity.patient);
    station.change(() => {
      // Even a barcode that is refused means that the last sample has left the bench.
      endPlacements(db, benchId);
      if (objection) return;
      const placedAt = Date.now();
      insertPlacement(db, {
        benchId,
        patient: identity.patient,
        sampleName: identity.sample,
        sampleId: sampleForIntent(station, benchId, identity, intent),
        placedAt,
        endsAt: placedAt + settings.benchTimeoutMinutes * 60_000,
      });
      station.audit({ action: 'bench.placed', subject: `bench ${benchId}`, after: { ...identity, intent } });
    });
    if (objection)
      throw new Refusal(isLocked ? 'That barcode was not accepted. Sign in and scan it again.' : objection);
  },

  'bench.clear': (station, { id }) =>
    station.change(() => {
      endPlacements(station.db, id);
      station.audit({ action: 'bench.cleared', subject: `bench ${id}` });
    }),
} satisfies Partial<Handlers>;
