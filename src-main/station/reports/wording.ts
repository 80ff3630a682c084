import { groups } from 'd3-array';
import type { AssayWording, ClassWording } from '../../../src-shared/api/records.ts';
import { findSpelling, identifierKey } from '../../../src-shared/identifiers.ts';
import { Refusal } from '../../../src-shared/refusal.ts';
import { getAssay } from '../../store/assays.ts';
import { appendAudit } from '../../store/audit.ts';
import type { Database } from '../../store/database.ts';
import { listModels } from '../../store/models.ts';
import { assayWording, saveAssayWording } from '../../store/reports.ts';
import type { Handlers } from '../calls/handler.ts';
import type { Writer } from '../transactions/writer.ts';

/** HL7's name for a laboratory's own codes. */
export const LOCAL_CODES = 'L';

function savedFor({ classes }: AssayWording, label: string): ClassWording {
  const blank = { label, wording: '', interpretation: '', code: '', codeSystem: '', abnormal: false };
  const saved = findSpelling(
    classes.map((one) => one.label),
    label,
  );
  return { ...(classes.find((one) => one.label === saved) ?? blank), label };
}

/** Amide never guesses what a class means: until the laboratory says, its label is both wording and local code. */
export function findingFor(assay: AssayWording, label: string): ClassWording {
  const saved = savedFor(assay, label);
  const codeSystem = (saved.code && saved.codeSystem) || LOCAL_CODES;
  return { ...saved, wording: saved.wording || label, code: saved.code || label, codeSystem };
}

function withEveryClass(db: Database, assayId: number): AssayWording {
  const saved = assayWording(db, getAssay(db, assayId).id);
  const spellings = listModels(db, assayId).flatMap(({ classes }) => classes);
  const labels = groups(spellings, identifierKey).map(([, [newest]]) => newest);
  return { ...saved, classes: labels.map((label) => savedFor(saved, label)) };
}

function checkDistinct(assay: AssayWording): void {
  const findings = assay.classes.map(({ label }) => findingFor(assay, label));
  for (const field of ['wording', 'code'] as const) {
    if (new Set(findings.map((finding) => identifierKey(finding[field]))).size < findings.length) {
      throw new Refusal(`Two classes have the same ${field}, so a reader could not tell their results apart.`);
    }
  }
}

export const wordingHandlers = (db: Database, writer: Writer): Handlers<'wording.*'> => ({
  'wording.get': ({ assayId }) => withEveryClass(db, assayId),

  'wording.save': ({ assayId, wording }, { actor }) =>
    writer.change(() => {
      checkDistinct(wording);
      const before = withEveryClass(db, assayId);
      saveAssayWording(db, assayId, wording);
      appendAudit(db, actor, { action: 'wording.saved', subject: `assay ${assayId}`, before, after: wording });
    }),
});
