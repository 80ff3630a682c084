import type { CheckInForce } from '../../../src-shared/api/instrument-checks.ts';
import { startOfDay } from '../../../src-shared/days.ts';
import { correctionFor } from '../../../src-shared/standards/axis-correction.ts';
import type { JudgedCheck } from '../../../src-shared/standards/judge-checks.ts';
import { STANDARDS } from '../../../src-shared/standards/standards.ts';
import { getProtocol } from '../../store/assays.ts';
import { type Bench, getBench, listWatchedBenches } from '../../store/benches.ts';
import type { Database } from '../../store/database.ts';
import { getModel } from '../../store/models.ts';
import { getReading } from '../../store/readings.ts';
import type { Handlers } from '../calls/handler.ts';
import type { Screening } from '../screening/screening.ts';
import type { Writer } from '../transactions/writer.ts';
import { axisTimeOf, checksFor } from './corrections.ts';
import { decideOnCheck, previewDecision } from './decide-on-check.ts';
import { judgedChecks } from './judged-checks.ts';
import { warningsOf } from './warnings.ts';

const DAYS_LISTED = 366;

function inForceOn(db: Database, { protocolId, modelId }: Bench, checks: readonly JudgedCheck[]): CheckInForce | null {
  const protocol = getProtocol(db, protocolId);
  const model = modelId === null ? null : getModel(db, modelId);
  const own = checksFor(checks, protocol, checks.length > 0 && checks.every(({ simulated }) => simulated));
  const next = { startedAt: Date.now(), firstScanId: Infinity };
  const correction = correctionFor(own, next, axisTimeOf(db, modelId), protocol.range);
  return correction && { correction, modelVersion: model?.version ?? null };
}

export const instrumentCheckHandlers = (db: Database, writer: Writer, screening: Screening): Handlers<'checks.*'> => ({
  'checks.list': ({ benchId }) => {
    const bench = getBench(db, benchId);
    const { technique } = getProtocol(db, bench.protocolId);
    const all = judgedChecks(db, bench.instrumentId);
    const inForce = inForceOn(db, bench, all);
    const since = startOfDay(Date.now(), -DAYS_LISTED);
    // The one that was filed last is always listed, so that an old file is seen to have arrived.
    const named = [inForce?.correction.checkId, inForce?.correction.referenceId, all.at(-1)?.id];
    const checks = all
      .filter(
        ({ id, standard, time }) =>
          STANDARDS[standard].technique === technique && (time >= since || named.includes(id)),
      )
      .map((check) => ({ ...check, path: getReading(db, check.readingId).path }));
    return { technique, inForce, checks: checks.sort((a, b) => b.time - a.time || b.id - a.id) };
  },

  'checks.warnings': ({ benchId }) =>
    (benchId === undefined ? listWatchedBenches(db) : [getBench(db, benchId)]).flatMap((bench) =>
      warningsOf(db, bench),
    ),

  'checks.previewDecision': (proposal) => previewDecision(db, screening, proposal),

  'checks.decide': (input, { actor }) => decideOnCheck(db, writer, actor, input),
});
