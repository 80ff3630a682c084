import { Refusal } from '../../refusal.ts';
import { readSheet, type SheetKind, type SheetRow } from './sheet.ts';

export interface LabelRow {
  patient: string | null;
  sample: string | null;
  file: string | null;
  replicate: string | null;
  label: string;
  extras: Record<string, string>;
  source: string;
}

export const LABEL_SHEET: SheetKind = {
  roles: ['patient', 'sample', 'file', 'replicate', 'label'],
  fits: ({ patient, sample, file, label }) => label !== undefined && (patient ?? sample ?? file) !== undefined,
  needs: 'A label sheet needs a column headed "label", and one headed "patient", "sample" or "file".',
};

/** A row without a label is one whose diagnosis is not in yet, and is left out. */
export function labelRows(rows: SheetRow[]): LabelRow[] {
  return rows.flatMap(({ cell, extras, source }) => {
    const [patient, sample, file, label] = [cell('patient'), cell('sample'), cell('file'), cell('label')];
    if (label === null) return [];
    if (!(patient ?? sample ?? file))
      throw new Refusal(`In ${source}, there is a label but no patient, sample or file.`);
    return [{ patient, sample, file, replicate: cell('replicate'), label, extras, source }];
  });
}

export async function readLabelSheet(bytes: Uint8Array): Promise<LabelRow[]> {
  return labelRows(await readSheet(bytes, LABEL_SHEET));
}
