import { greatest } from 'd3-array';
import type { DueFirst } from '../../../src-shared/api/bench.ts';
import { startOfDay } from '../../../src-shared/days.ts';
import { identifierKey } from '../../../src-shared/identifiers.ts';
import type { Protocol } from '../../../src-shared/quality/protocol.ts';
import { STANDARDS } from '../../../src-shared/standards/standards.ts';
import { withMembers } from '../../store/assays.ts';
import type { Bench } from '../../store/benches.ts';
import type { Database } from '../../store/database.ts';
import { stationSettings } from '../../store/settings.ts';
import { judgedChecks } from '../instrument-checks/judged-checks.ts';
import { ControlHolds } from '../quality/control-holds.ts';

/** Checks are optional, so none is due on an instrument that has never had one. */
function checkDue(db: Database, instrumentId: number, { technique }: Protocol): DueFirst[] {
  const { checkEveryDays } = stationSettings(db);
  const good = judgedChecks(db, instrumentId).filter(
    ({ counts, standard }) => counts && STANDARDS[standard].technique === technique,
  );
  const last = greatest(good, ({ time }) => time);
  if (!last || checkEveryDays === 0 || last.time >= startOfDay(Date.now(), 1 - checkEveryDays)) return [];
  return [{ kind: 'check', code: STANDARDS[last.standard].material }];
}

/** A test with no model has no result for a control to hold. */
function controlsDue(db: Database, { id, assayId }: Bench): DueFirst[] {
  const holds = new ControlHolds(db);
  const tests = withMembers(db, assayId).filter(({ modelId }) => modelId !== null);
  const codes = tests.flatMap((assay) => holds.due(id, assay.id));
  return [...new Map(codes.map((code) => [identifierKey(code), { kind: 'control', code } as const])).values()];
}

/** What to measure before the next patient. The check leads, since it corrects the controls too. */
export function dueFirst(db: Database, bench: Bench, protocol: Protocol): DueFirst[] {
  return db.isReadOnly ? [] : [...checkDue(db, bench.instrumentId, protocol), ...controlsDue(db, bench)];
}
