import { identifierKey } from '../../identifiers.ts';
import { Refusal } from '../../refusal.ts';
import { quoted } from '../refusals.ts';
import { heads } from './headings.ts';
import { BY_PATIENT } from './details-sheet.ts';
import { importList } from './import-list.ts';
import type { Import } from './preview.ts';

export interface FoldRepeat {
  name: string;
  /** By `identifierKey` of the patient. */
  foldOf: Map<string, number>;
}

const NEEDS = 'A folds file needs a column headed "patient", and a column of fold numbers for each repeat.';

export async function readFolds(bytes: Uint8Array, pass: Import): Promise<FoldRepeat[]> {
  const rows = await importList(bytes, BY_PATIENT, pass);
  const headings = [...new Set(rows.flatMap(({ extras }) => Object.keys(extras)))].filter(
    (name) => !heads(name, 'label'),
  );
  const named = headings.filter((heading) => /fold|repeat|split/i.test(heading));
  if (headings.length === 0) throw new Refusal(NEEDS);

  return (named.length > 0 ? named : headings).map((name) => {
    const foldOf = new Map<string, number>();
    for (const { required, extras, source } of rows) {
      const patient = required('patient');
      const text = Object.hasOwn(extras, name) ? extras[name] : '';
      if (!/^\d{1,6}([.,]0+)?$/.test(text)) {
        throw new Refusal(
          `In ${source}, ${quoted(name)} should be a fold number for patient ${patient}, but is ${text ? quoted(text) : 'empty'}.`,
        );
      }
      const fold = parseInt(text);
      if ((foldOf.get(identifierKey(patient)) ?? fold) !== fold) {
        throw new Refusal(`In ${source}, patient ${patient} is put in a second fold of ${quoted(name)}.`);
      }
      foldOf.set(identifierKey(patient), fold);
    }
    return { name, foldOf };
  });
}
