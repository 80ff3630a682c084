import type { AssayWording, ClassWording } from '../../../src-shared/api/records.ts';
import { getAssay } from '../../store/assays.ts';
import type { Database } from '../../store/database.ts';
import { listModels } from '../../store/models.ts';
import { assayWording, saveAssayWording } from '../../store/reports.ts';
import type { Handlers } from '../handler.ts';

/** HL7's name for a laboratory's own codes. */
export const LOCAL_CODES = 'L';

function savedFor({ classes }: AssayWording, label: string): ClassWording {
  const blank = { label, wording: '', interpretation: '', code: '', codeSystem: '', abnormal: false };
  return classes.find((one) => one.label === label) ?? blank;
}

/** Amide never guesses what a class means: until the laboratory says, its label is both wording and local code. */
export function findingFor(assay: AssayWording, label: string): ClassWording {
  const saved = savedFor(assay, label);
  const codeSystem = (saved.code && saved.codeSystem) || LOCAL_CODES;
  return { ...saved, wording: saved.wording || label, code: saved.code || label, codeSystem };
}

function withEveryClass(db: Database, assayId: number): AssayWording {
  const saved = assayWording(db, getAssay(db, assayId).id);
  const labels = new Set(listModels(db, assayId).flatMap(({ classes }) => classes));
  return { ...saved, classes: [...labels].map((label) => savedFor(saved, label)) };
}

export const wordingHandlers = {
  'wording.get': ({ db }, { assayId }) => withEveryClass(db, assayId),

  'wording.save': (station, { assayId, wording }) =>
    station.change(() => {
      const before = withEveryClass(station.db, assayId);
      saveAssayWording(station.db, assayId, wording);
      station.audit({ action: 'wording.saved', subject: `assay ${assayId}`, before, after: wording });
    }),
} satisfies Partial<Handlers>;
