import type { Control, ControlRun, ControlSettings, CorrectiveAction } from '../../src-shared/api/quality.ts';
import type { ResultStatus } from '../../src-shared/api/samples.ts';
import { identifierKey } from '../../src-shared/identifiers.ts';
import { type Database, type Flag, flag, type NewRow } from './database.ts';
import { IS_FIRST_TEST } from './tests.ts';

type ControlRow = Omit<Control, 'required'> & { required: Flag };

const SELECT_CONTROLS = 'SELECT id, assayId, code, kind, lot, expectedClass, replicates, required FROM controls';

const toControl = (row: ControlRow): Control => ({ ...row, required: row.required === 1 });

const toColumns = ({
  code,
  kind,
  lot,
  expectedClass,
  replicates,
  required,
}: ControlSettings): Omit<NewRow<'controls'>, 'assayId' | 'createdAt'> => ({
  key: identifierKey(code),
  ...{ code, kind, lot, expectedClass, replicates, required: flag(required) },
});

export function getControl(db: Database, id: number): Control {
  return toControl(db.get(`${SELECT_CONTROLS} WHERE id = ?`, id));
}

/** The lots in use. */
export function controlsOfAssay(db: Database, assayId: number): Control[] {
  const sql = `${SELECT_CONTROLS} WHERE assayId = ? AND retiredAt IS NULL ORDER BY kind DESC, key`;
  return db.all<ControlRow>(sql, assayId).map(toControl);
}

/** The lots in use under this ID, one for each assay that has it. */
export function controlsWithCode(db: Database, code: string): Control[] {
  const sql = `${SELECT_CONTROLS} WHERE key = ? AND retiredAt IS NULL`;
  return db.all<ControlRow>(sql, identifierKey(code)).map(toControl);
}

export function insertControl(db: Database, assayId: number, control: ControlSettings): number {
  return db.insert('controls', { assayId, ...toColumns(control), createdAt: Date.now() });
}

export function updateControl(db: Database, id: number, control: ControlSettings): void {
  db.update('controls', id, toColumns(control));
}

export function retireControl(db: Database, id: number): void {
  db.update('controls', id, { retiredAt: Date.now() });
}

export function hasRuns(db: Database, lotId: number): boolean {
  return db.count('SELECT EXISTS (SELECT 1 FROM samples WHERE controlLotId = ?)', lotId) === 1;
}

/** A run with one of its finished results, which a later exclusion of its scans does not take away. */
export interface StoredRun extends Pick<
  ControlRun,
  'sampleId' | 'code' | 'kind' | 'lot' | 'time' | 'call' | 'score' | 'modelVersion'
> {
  controlLotId: number;
  key: string;
  expectedClass: string | null;
  status: ResultStatus | null;
  resultId: number | null;
  /** False where a later result has replaced it, and while the run is waiting again. */
  isCurrent: Flag;
  modelId: number | null;
}

/** Oldest first, and each run once for every version of its result. */
export function runsOnBench(db: Database, benchId: number): StoredRun[] {
  return db.all(
    `SELECT samples.id AS sampleId, controlLotId, key, code, kind, lot, expectedClass, measuredAt AS time,
        results.status, results.call, results.score,
        results.id AS resultId, results.id IS tests.resultId AS isCurrent, results.modelId, models.version AS modelVersion
      FROM controls CROSS JOIN samples ON controlLotId = controls.id CROSS JOIN tests ON tests.sampleId = samples.id
        LEFT JOIN results versions ON versions.testId = tests.id
        LEFT JOIN results INDEXED BY resultsInBrief ON results.id = versions.id
        LEFT JOIN models ON models.id = results.modelId
      WHERE +benchId = ? AND ${IS_FIRST_TEST} AND (isListed OR results.id IS NOT NULL) ORDER BY measuredAt, samples.id, versions.version`,
    benchId,
  );
}

/** Runs up to this result keep the verdicts that they had before 4-1s and 10x counted across controls. */
export function lastResultBeforeSharedRules(db: Database): number {
  return Number(db.select('settings', `WHERE key = 'lastResultBeforeSharedRules'`).at(0)?.value ?? 0);
}

/** Random, since a count that was rolled back would come again. */
export function restampRuns(db: Database, benchId: number): void {
  db.run('UPDATE benches SET runsStamp = random() % 1000000000000 WHERE id = ?', benchId);
}

/** A text that changes whenever anything that the bench's runs are judged by does. It is far quicker to read than they. */
export function stampOfRuns(db: Database, benchId: number): string {
  const sql = `SELECT json_array(
    (SELECT runsStamp FROM benches WHERE id = ?),
    (SELECT group_concat(json_array(code, kind, lot, expectedClass)) FROM controls),
    (SELECT max(id) FROM correctiveActions))`;
  return db.column<string>(sql, benchId)[0];
}

/** The latest for each run that has one. */
export function correctiveActions(db: Database): Map<number, CorrectiveAction> {
  type Row = Omit<CorrectiveAction, 'resultsStand'> & { sampleId: number; resultsStand: Flag };
  const rows = db.all<Row>('SELECT sampleId, at, actor, action, resultsStand FROM correctiveActions ORDER BY id');
  return new Map(rows.map(({ sampleId, ...row }) => [sampleId, { ...row, resultsStand: row.resultsStand === 1 }]));
}

export function insertCorrectiveAction(db: Database, sampleId: number, action: CorrectiveAction): void {
  db.insert('correctiveActions', { sampleId, ...action, resultsStand: flag(action.resultsStand) });
}

/** In any of its lots. */
export function wasEverMeasured(db: Database, { assayId, code }: Control): boolean {
  const lots = db.column<number>('SELECT id FROM controls WHERE assayId = ? AND key = ?', assayId, identifierKey(code));
  return lots.some((id) => hasRuns(db, id));
}
