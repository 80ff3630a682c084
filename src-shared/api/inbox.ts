import { z } from 'zod';
import { DECLARED_UNITS, type Spectrum } from '../spectrum/spectrum.ts';
import { bytes, call, id, ids, named, reason, shortText } from './call.ts';
import type { Identity } from './samples.ts';

/** Why a spectrum or a file waits, and in the comment the fixes that apply, besides `retry` and `dismiss`. */
export type ProblemKind =
  | 'unassigned' // assign
  | 'unknown-id' // assign
  | 'identity-conflict' // assign
  | 'repeat-or-new' // repeat, add-replicate, replace-replicate, new-specimen, assign
  | 'duplicate-conflict' // keep-first, move-scan
  | 'possible-duplicate' // same-scan, separate-scan
  | 'unit' // read-as
  | 'incomplete' // accept-short; replaced by itself when the rest arrives
  | 'refused';

export interface InboxItem {
  /** The reading's ID: one spectrum of one file. */
  id: number;
  kind: ProblemKind;
  cause: string;
  folderId: number;
  path: string;
  /** Its place among several spectra in one file, from 1; otherwise null. */
  member: number | null;
  time: number;
  /** To offer as one-step answers: whom the name, the title, the worklist or the bench pointed to. */
  suggestions: Identity[];
  /** The replicate that `replace-replicate` would replace; null where the sample has none of this file's number. */
  replicate: number | null;
  /** The sample lacks a replicate, which `add-replicate` would make it. */
  canBeAdded: boolean;
  /** The scan that it duplicates, or may duplicate. */
  other: { readingId: number; sampleId: number; patient: string; path: string } | null;
}

/** A spectrum as its file holds it. */
export interface RawSpectrum extends Spectrum {
  xUnit: string;
  yUnit: string;
}

export const inboxFixSchema = z.discriminatedUnion('action', [
  z.strictObject({
    action: z.literal('assign'),
    patient: shortText,
    /** Null says that `patient` is a patient's ID, whatever tube has that number too. */
    sample: shortText.nullable().optional(),
    replicate: id.optional(),
    /** Needed for an ID that is none of the item's suggestions, and that nobody has. */
    newPatient: z.boolean().optional(),
  }),
  z.strictObject({ action: z.literal('read-as'), unit: z.enum(DECLARED_UNITS) }),
  z.strictObject({ action: z.literal('dismiss'), reason }),
  z.strictObject({
    action: z.enum([
      // A new measurement of the sample. The earlier one stands until it is complete.
      'repeat',
      // It takes the place of the replicate of its number, in the measurement that is there.
      'replace-replicate',
      // It is a replicate that the measurement lacks, which opens again for it.
      'add-replicate',
      'new-specimen',
      'keep-first',
      'move-scan',
      'same-scan',
      'separate-scan',
      // It is whole, though shorter than the folder's other files.
      'accept-short',
      // It is decided again by the same rules.
      'retry',
    ]),
  }),
]);
export type InboxFix = z.infer<typeof inboxFixSchema>;

export const inboxCalls = {
  /** Newest first. */
  'inbox.list': call('operator', {
    show: z.enum(['waiting', 'dismissed']).default('waiting'),
    offset: z.int().min(0).default(0),
    limit: z.int().min(1).max(2000).default(500),
  })
    .safeIn('simulation', 'backup')
    .returns<{ total: number; items: InboxItem[] }>(),
  /** Those of them that still wait. */
  'inbox.get': call('operator', { ids }).safeIn('simulation', 'backup').returns<InboxItem[]>(),
  /** Null for a file that holds no readable spectrum. The answer for one reading never changes. */
  'inbox.plot': call('operator', { readingId: id }).safeIn('simulation', 'backup').returns<RawSpectrum | null>(),
  /** Answers how many of the items still wait, perhaps for another cause. */
  'inbox.fix': call('operator', { ids, fix: inboxFixSchema })
    .safeIn('simulation')
    .changes(({ ids }) => named('reading', ids))
    .returns<{ stillWaiting: number }>(),
  /** Undoes `dismiss` and `keep-first`: the items are decided again. */
  'inbox.restore': call('operator', { ids })
    .safeIn('simulation')
    .changes(({ ids }) => named('reading', ids))
    .returns(),
  /** Dropped or chosen files, read with a folder's settings. Send a large import in several calls. */
  'files.import': call('operator', {
    folderId: id,
    files: z.array(z.strictObject({ path: z.string().min(1).max(1000), modifiedAt: z.number(), bytes })).max(200),
  })
    .safeIn('simulation')
    .returns<{ filed: number; duplicates: number; waiting: number }>(),
};
