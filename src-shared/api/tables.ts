import { z } from 'zod';
import { type Role, ROLES } from '../formats/tables/headings.ts';
import { type Quantity, quantitySchema } from '../quantity.ts';
import { DECLARED_UNITS, type DeclaredUnit, type Range } from '../spectrum/spectrum.ts';

/** What a column is taken for. A detail is kept beside the patient, as a site or an age is. */
export type ColumnUse = Role | 'detail' | 'unused';

/** Spectra lie in rows, in columns, or in long form with a row for each point. A list has none. */
export type Layout = 'rows' | 'columns' | 'long' | 'list';

const name = z.string().max(1000);

/** What the user says in place of what the importer would take. */
const tableChoices = z
  .strictObject({
    sheets: z.array(name).max(10_000),
    layout: z.enum(['rows', 'columns', 'long']),
    /** Of a list, counted from 1; 0 if it has no headings. */
    headingRow: z.int().min(0).max(1000),
    columns: z.array(z.tuple([name, z.enum([...ROLES, 'detail', 'unused'])])).max(2000),
    /** The labels that mean no diagnosis, in place of the usual words. */
    pending: z.array(name).max(1000),
    /** The unit of values that state none. Without it they are absorbance, unless they can only be Raman counts. */
    unit: z.enum(DECLARED_UNITS),
    /** How the names of files, or a table's IDs, give label, patient, sample and replicate. */
    pattern: name,
    /** Whether IDs that begin alike are different people, or one patient's replicates. */
    idsArePatients: z.boolean(),
    /** What an ID is that occurs in two classes. */
    sharedIds: z.enum(['different-people', 'same-person']),
    dateOrder: z.enum(['day-first', 'month-first']),
    /** Makes the labels reference values, from the column of this name. An empty unit takes the column's own. */
    quantity: quantitySchema,
    /** For a transfer's standards: no label is needed or read, and each ID is taken as it stands. */
    unlabelled: z.literal(true),
    /** What values in another unit are multiplied by. */
    conversion: z.strictObject({ from: name, factor: z.number().positive() }),
  })
  .partial();

export type TableChoices = z.output<typeof tableChoices>;

export const choices = tableChoices.default({});

/** A choice, or the column of a role. */
export type Question = keyof TableChoices | Role;

export interface TablePreview {
  /** Its sheets or files; empty for a lone CSV file. */
  name: string;
  layout: Layout;
  /** Of a list. */
  headingRow: number;
  /** Every column but those of the spectra. */
  columns: { heading: string; use: ColumnUse }[];
  /** What its columns can be taken for. */
  uses: ColumnUse[];
  firstRows: string[][];
}

/** What the importer made of a file, as far as it got. */
export interface ImportPreview {
  sheets: { name: string; used: boolean }[];
  tables: TablePreview[];
  axis: { range: Range; points: number } | null;
  /** What the values were taken for. */
  unit: DeclaredUnit | null;
  /** How names were cut into their parts. */
  pattern: string | null;
  counts: { rows?: number; patients?: number; samples?: number; spectra?: number };
  /** The rows of a pending one are left out. For a quantity, only those that are no number or are left out. */
  labels: { label: string; patients: number; pending: boolean }[];
  /** Set where the labels are reference values. */
  quantity: Quantity | null;
  /** The lowest and highest of them. */
  values: [number, number] | null;
  /** The unit that the table gives them in, where that is not the one asked for. */
  otherUnit: string | null;
  /** Whether IDs were grouped as replicates. */
  grouped: boolean;
  /** What was merged, left out or cropped. */
  notes: string[];
  /** What is better put right before importing. */
  warnings: string[];
  /** Why it cannot be imported as it stands, and the choice that would settle that. */
  problem: { message: string; question: Question | null } | null;
}
