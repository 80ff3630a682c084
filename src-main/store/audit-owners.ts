import type { AuditEntry, FoundAuditEntry } from '../../src-shared/api/records.ts';
import type { Database } from './database.ts';

// Entries name rows by number. Whose a row was at the time follows from the trail itself, and so holds for old entries too.

type Owners = Pick<FoundAuditEntry, 'patient' | 'sample' | 'movedTo'>;

const NOBODY: Owners = { patient: null, sample: null, movedTo: null };

/** As the partial index spells it. */
export const IS_MOVE = `action IN ('scan.reassigned', 'scan.restored', 'patient.merged') AND json_valid(after)`;

/** What the latest entry on a subject, up to this one, says of a field. */
function fieldAsOf<Value>(db: Database, subject: string, field: string, entryId: number): Value | undefined {
  const sql = `SELECT after ->> :field FROM audit WHERE subject = :subject AND id <= :entryId
    AND iif(json_valid(after), after ->> :field, NULL) IS NOT NULL ORDER BY id DESC LIMIT 1`;
  return db.column<Value>(sql, { subject, field, entryId }).at(0);
}

/** A sample changes hands only by a merge, which names the record that it left. */
function ownerAsOf(db: Database, sampleId: number | undefined, entryId: number): Omit<Owners, 'movedTo'> {
  const sql = `SELECT samples.name AS sample, ifnull((SELECT before ->> 'patient' FROM audit INDEXED BY auditOfMoves
      WHERE ${IS_MOVE} AND action = 'patient.merged' AND audit.id > :entryId
        AND samples.id IN (SELECT value FROM json_each(after, '$.sampleIds')) ORDER BY audit.id LIMIT 1), patient) AS patient
    FROM samples JOIN patients ON patients.id = patientId WHERE samples.id = :sampleId`;
  return db.find(sql, { sampleId: sampleId ?? null, entryId }) ?? NOBODY;
}

function sampleAsOf(db: Database, { id, subject }: Pick<AuditEntry, 'id' | 'subject'>): number | undefined {
  const [kind, number] = subject.split(' ');
  switch (kind) {
    case 'sample':
      return Number(number);
    case 'measurement':
    case 'result':
    case 'signature':
      return db.column<number>(`SELECT sampleId FROM ${kind}s WHERE id = ?`, Number(number)).at(0);
    case 'scan':
      return fieldAsOf(db, subject, 'sampleId', id);
    case 'reading': {
      const scanId = fieldAsOf<number>(db, subject, 'scanId', id);
      // A new scan's own entry comes just after its file's.
      return scanId === undefined ? undefined : sampleAsOf(db, { id: id + 1, subject: `scan ${scanId}` });
    }
    default:
      return undefined;
  }
}

/** The sample that an entry is about and, where it moved a scan, the one that lost it. For a merge, those that moved. */
export function samplesOfEntry(db: Database, { id, action, subject }: AuditEntry): number[] {
  if (action === 'patient.merged')
    return JSON.parse(fieldAsOf<string>(db, subject, 'sampleIds', id) ?? '[]') as number[];
  const entryIds = subject.startsWith('scan ') ? [id, id - 1] : [id];
  return entryIds.flatMap((entryId) => sampleAsOf(db, { id: entryId, subject }) ?? []);
}

export function ownersOf(db: Database, entry: AuditEntry): Owners {
  const { id, action, subject } = entry;
  if (subject.startsWith('patient ')) {
    const [patient = null] = db.column<string>('SELECT patient FROM patients WHERE id = ?', Number(subject.slice(8)));
    const movedTo = action === 'patient.merged' ? fieldAsOf<string>(db, subject, 'patient', id) : undefined;
    return { patient, sample: null, movedTo: movedTo ?? null };
  }
  if (subject.startsWith('order ')) {
    const [patient, sample] = ['patient', 'sample'].map((field) => fieldAsOf<string>(db, subject, field, id) || null);
    return { patient, sample, movedTo: null };
  }
  const [sampleId, earlierId = sampleId]: (number | undefined)[] = samplesOfEntry(db, entry);
  if (sampleId === undefined) return NOBODY;
  const owner = ownerAsOf(db, sampleId, id);
  return earlierId === sampleId
    ? { ...owner, movedTo: null }
    : { ...ownerAsOf(db, earlierId, id), movedTo: owner.patient };
}
