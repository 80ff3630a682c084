import type { ModelSummary } from '../../../src-shared/api/models.ts';
import { getAssay, getProtocol, leadOf } from '../../store/assays.ts';
import { type Bench, listBenches, listWatchedBenches } from '../../store/benches.ts';
import type { Database } from '../../store/database.ts';
import { modelOn } from '../../store/instrument-models.ts';
import type { StoredModel } from '../../store/models.ts';
import { whyModelIsUnverified } from '../screening/model-fitness.ts';
import { hasPassedOn } from './model-tests.ts';

/** The benches that a model screens on or could, each with the cause if it gives no result there until it is verified. */
export function benchesOf(db: Database, model: StoredModel): (Bench & { cause: string | null })[] {
  const { id, assayId, state, transfer, origin } = model;
  if (state === 'retired') return [];
  const [protocol, leadId] = [getProtocol(db, getAssay(db, assayId).protocolId), leadOf(db, assayId)];
  const benches = listBenches(db)
    .filter((bench) => bench.assayId === leadId)
    .filter(({ instrumentId }) => state === 'draft' || modelOn(db, assayId, instrumentId) === id)
    .map((bench) => ({ ...bench, cause: whyModelIsUnverified(db, model, protocol, bench) }));
  // A model that was moved here is made for its standards' instrument alone.
  return transfer && origin && state === 'draft' ? benches.filter(({ cause }) => cause === null) : benches;
}

export function reachOf(db: Database, model: StoredModel): Pick<ModelSummary, 'instruments' | 'unverified'> {
  const benches = benchesOf(db, model);
  const watched = new Set(listWatchedBenches(db).map(({ id }) => id));
  return {
    instruments: benches.flatMap(({ instrument, cause }) => (cause === null ? instrument : [])),
    unverified: benches.flatMap(({ id, instrument, cause }) =>
      cause && watched.has(id) ? { instrument, cause, hasPassedTest: hasPassedOn(db, model, instrument) } : [],
    ),
  };
}
