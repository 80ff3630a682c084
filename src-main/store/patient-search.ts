import type { PatientRow } from '../../src-shared/api/samples.ts';
import { identifierKey } from '../../src-shared/identifiers.ts';
import type { Database } from './database.ts';
import { IS_LISTED, SELECT_PATIENTS } from './patients.ts';

type Found = Omit<PatientRow, 'latest'>;

/** A GLOB pattern for this text in either case. SQLite's own LIKE and upper() know only the cases of A to Z. */
function inAnyCase(text: string): string {
  const choices = (character: string): string => {
    const cases = [character.toLowerCase(), character.toUpperCase()].filter((other) => [...other].length === 1);
    const distinct = [...new Set([character, ...cases])].join('');
    return distinct === character && !'*?['.includes(character) ? character : `[${distinct}]`;
  };
  return Array.from(text.trim(), choices).join('');
}

const MATCHES = `(instr(key, :key) OR (name <> '' AND (name GLOB :composed OR name GLOB :decomposed)) OR (secondId <> '' AND secondId GLOB :start)
  OR id IN (SELECT patientId FROM samples WHERE isListed AND nameKey >= :key AND nameKey < :key || char(1114111)))`;

/** The very ID first, and then the latest measured. */
export function searchPatients(
  db: Database,
  text: string,
  offset: number,
  limit: number,
): { total: number; patients: Found[] } {
  const key = identifierKey(text);
  const condition = key ? `${IS_LISTED} AND ${MATCHES}` : IS_LISTED;
  // An accented letter is one character or two, depending on the program that wrote the worklist.
  const [composed, decomposed] = ['NFC', 'NFD'].map((form) => `*${inAnyCase(text.normalize(form))}*`);
  const parameters = { key, composed, decomposed, start: `${inAnyCase(text)}*`, offset, limit };
  const patients = db.all<Found>(
    `SELECT *, (SELECT sampleCount FROM patients WHERE id = page.id) AS sampleCount FROM (
      ${SELECT_PATIENTS} WHERE key = :key AND ${IS_LISTED}
      UNION ALL SELECT * FROM (${SELECT_PATIENTS} WHERE ${condition} AND key <> :key ORDER BY measuredAt DESC LIMIT -1)
      LIMIT :limit OFFSET :offset) page`,
    parameters,
  );
  // The rows are read once: a full page stops early, and a short one is its own count.
  const isAll = offset === 0 && patients.length < limit;
  return {
    total: isAll ? patients.length : db.count(`SELECT count(*) FROM patients WHERE ${condition}`, parameters),
    patients,
  };
}
