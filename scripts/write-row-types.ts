// Writes src-main/store/tables.ts from the migrations. Run it after adding one; a test fails until then.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { format, resolveConfig } from 'prettier';
import { MIGRATIONS } from '../src-main/store/migrations/index.ts';

export const ROW_TYPES_FILE = join(import.meta.dirname, '../src-main/store/tables.ts');

const TYPES: Record<string, string> = { INTEGER: 'number', REAL: 'number', TEXT: 'string', BLOB: 'Uint8Array' };

/** Columns that hold less than their declarations say. */
const NARROWER: Partial<Record<string, string>> = {
  'folders.unit': 'DeclaredUnit',
  'readings.unit': 'DeclaredUnit',
  'readings.technique': 'Technique',
  'readings.problem': 'ProblemKind',
  'readings.edition': 'Edition',
  'results.status': 'ResultStatus',
  'users.disabled': '0 | 1',
  'users.mustChangePassword': '0 | 1',
};

const IMPORTS = `import type { ProblemKind } from '../../src-shared/api/inbox.ts';
import type { ResultStatus } from '../../src-shared/api/samples.ts';
import type { Edition } from '../../src-shared/formats/edition.ts';
import type { DeclaredUnit, Technique } from '../../src-shared/spectrum/spectrum.ts';`;

interface Column {
  name: string;
  type: string;
  notnull: number;
  dflt_value: string | null;
  pk: number;
}

function typeOf(table: string, sql: string, { name, type, notnull, pk }: Column): string {
  const allowed = new RegExp(`CHECK \\(${name} IN \\(([^)]*)\\)`).exec(sql)?.[1].replaceAll(',', ' |');
  return `${NARROWER[`${table}.${name}`] ?? allowed ?? TYPES[type]}${notnull || pk ? '' : ' | null'}`;
}

export async function rowTypes(): Promise<string> {
  const db = new Sqlite(':memory:');
  db.pragma('foreign_keys = OFF');
  for (const migration of MIGRATIONS) db.exec(migration);
  const tables = db
    .prepare<[], { name: string; sql: string }>(
      `SELECT name, sql FROM sqlite_schema WHERE sql GLOB '*STRICT*' ORDER BY 1`,
    )
    .all()
    .map((table) => ({ ...table, columns: db.pragma(`table_info(${table.name})`) as Column[] }));
  db.close();
  const rows = tables.map(
    ({ name, sql, columns }) =>
      `${name}: {${columns.map((one) => `${one.name}: ${typeOf(name, sql, one)};`).join('')}};`,
  );
  const required = tables.map(({ name, columns }) => {
    const given = columns.filter((one) => one.dflt_value === null && (one.notnull || one.pk) && one.name !== 'id');
    return `${name}: ${given.map((one) => `'${one.name}'`).join(' | ')};`;
  });
  const text = `// Written from the migrations by scripts/write-row-types.ts. Do not edit it.
${IMPORTS}

export interface Tables {${rows.join('\n')}}

/** The columns that a new row must be given. */
export interface RequiredColumns {${required.join('\n')}}`;
  return format(text, { ...(await resolveConfig(ROW_TYPES_FILE)), parser: 'typescript' });
}

if (import.meta.main) writeFileSync(ROW_TYPES_FILE, await rowTypes());
