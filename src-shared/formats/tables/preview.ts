import type { ImportPreview, Question, TableChoices } from '../../api/tables.ts';
import { identifierKey } from '../../identifiers.ts';
import { isRefusal, Refusal } from '../../refusal.ts';
import { inWords, quoted } from '../refusals.ts';

/** A refusal that the user settles with a choice, and not by changing the file. */
export class OpenQuestion extends Refusal {
  readonly question: Question;

  constructor(question: Question, message: string) {
    super(message);
    this.question = question;
  }
}

/** One pass over a file: each step follows the user's choices, and writes what it did into the preview. */
export interface Import {
  choices: TableChoices;
  preview: ImportPreview;
}

/** The value is null where the preview has a problem. */
export interface Previewed<Value> {
  preview: ImportPreview;
  value: Value | null;
}

export const emptyPreview = (): ImportPreview => ({
  sheets: [],
  tables: [],
  axis: null,
  unit: null,
  pattern: null,
  counts: {},
  labels: [],
  quantity: null,
  values: null,
  otherUnit: null,
  grouped: false,
  notes: [],
  warnings: [],
  problem: null,
});

function unknownColumn({ choices, preview }: Import): OpenQuestion | null {
  const headings = [...new Set(preview.tables.flatMap(({ columns }) => columns.map(({ heading }) => heading)))];
  const known = headings.map(identifierKey);
  const [unknown] = choices.columns?.find(([heading]) => !known.includes(identifierKey(heading))) ?? [];
  if (unknown === undefined) return null;
  return new OpenQuestion(
    'columns',
    `There is no column ${quoted(unknown)}. The columns are ${inWords(headings.map(quoted), 'and')}.`,
  );
}

/** A refusal becomes the preview's problem, so that it is seen beside the columns that led to it. */
export async function previewed<Value>(
  choices: TableChoices,
  read: (pass: Import) => Promise<Value>,
): Promise<Previewed<Value>> {
  const preview: ImportPreview = { ...emptyPreview(), quantity: choices.quantity ?? null };
  try {
    const value = await read({ choices, preview });
    const mistyped = unknownColumn({ choices, preview });
    if (mistyped) throw mistyped;
    return { preview, value };
  } catch (thrown) {
    if (!isRefusal(thrown)) throw thrown;
    // The answer to a question may be there, under a heading that was mistyped.
    const isAboutColumn = thrown instanceof OpenQuestion && choices.columns?.some(([, use]) => use === thrown.question);
    const error = (isAboutColumn && unknownColumn({ choices, preview })) || thrown;
    preview.problem = { message: error.message, question: error instanceof OpenQuestion ? error.question : null };
    return { preview, value: null };
  }
}

export function accepted<Value>({ preview, value }: Previewed<Value>): Value {
  if (value === null) throw new Refusal(preview.problem?.message);
  return value;
}
