import { z } from 'zod';
import { type AssayQuantity, NO_RANGE } from '../amounts.ts';
import { type Protocol, protocolSchema } from '../quality/protocol.ts';
import { quantitySchema } from '../quantity.ts';
import { DECLARED_UNITS } from '../spectrum/spectrum.ts';
import { call, id, named, shortText } from './call.ts';
import type { ModelSummary } from './models.ts';

export const stationSettingsSchema = z.strictObject({
  /** What a patient ID looks like: # is a digit, @ a letter, ? any one character, * any run. Empty allows any ID. */
  idFormat: z.string().trim().max(60).default(''),
  /** A sample closes this long after its last scan. */
  gapHours: z.number().min(0.1).max(72).default(4),
  /** The bench clears itself this long after the barcode or the last scan. */
  benchTimeoutMinutes: z.number().min(1).max(240).default(30),
  /** How often the Bench asks for a check of an instrument that has had one. With 0 it never does. */
  checkEveryDays: z.int().min(0).max(366).default(1),
});
export type StationSettings = z.infer<typeof stationSettingsSchema>;

const folderPath = z.string().trim().min(1, 'Choose the folder that the instrument exports to.').max(1000);

export const folderSettingsSchema = z.strictObject({
  path: folderPath,
  assayId: id,
  /**
   * The instrument that writes to it; null for a new one. Left out, a folder keeps its own, and a new folder has a new one.
   * Folders of one instrument and assay share a bench, and so its samples.
   */
  instrumentId: id.nullable().optional(),
  /** Its name, which is only a label: another one renames it. No two instruments ever have the same. */
  instrument: shortText,
  unit: z.enum(DECLARED_UNITS),
  /** Empty where names say nothing, and identity comes from the bench alone. */
  pattern: z.string().trim().max(200),
  /** Whether the title inside a file is also read with the pattern. */
  readTitles: z.boolean().default(true),
});
export type FolderSettings = z.infer<typeof folderSettingsSchema>;
export type Folder = FolderSettings & { id: number; instrumentId: number; watched: boolean };

export interface Instrument {
  id: number;
  name: string;
}

export const assayQuantitySchema = quantitySchema.extend({
  referenceRange: z
    .strictObject({ low: z.number().nullable(), high: z.number().nullable() })
    .refine(
      ({ low, high }) => low === null || high === null || low < high,
      'The lower limit of the reference range must be below its upper limit.',
    )
    .default(NO_RANGE),
});

export interface Assay {
  id: number;
  name: string;
  protocol: Protocol;
  /** Null where it reports a class. */
  quantity: AssayQuantity | null;
  /** The assay whose panel it has joined, and whose protocol and instruments it shares. */
  panelId: number | null;
  /** The model that screens new samples. */
  modelId: number | null;
  models: ModelSummary[];
}

export interface SettingsView {
  station: StationSettings;
  assays: Assay[];
  instruments: Instrument[];
  folders: Folder[];
  dataFolder: string;
}

export interface FolderPreview {
  fileCount: number;
  /** The newest files, each as the pattern reads it. */
  files: {
    path: string;
    patient: string | null;
    sample: string | null;
    replicate: number | null;
    scan: number | null;
  }[];
}

export const settingsCalls = {
  'settings.get': call('operator', {}).safeIn('simulation', 'backup').openTo('seat', 'viewer').returns<SettingsView>(),
  'settings.save': call('manager', { station: stationSettingsSchema })
    .safeIn('simulation')
    .changes(() => ['station'])
    .returns(),
  'assays.save': call('manager', {
    id: id.optional(),
    name: shortText,
    protocol: protocolSchema,
    /** Left out, it stays as it is, and a new assay reports a class. */
    quantity: assayQuantitySchema.nullable().optional(),
    /** The assay whose panel it is to join, as by `assays.setPanel`. */
    panelId: id.optional(),
  })
    .safeIn('simulation')
    .openTo('seat')
    .changes(({ id }) => named('assay', [id]))
    .returns<number>(),
  /** Null takes it out of its panel. Samples that have a result or a signature keep the tests that they have. */
  'assays.setPanel': call('manager', { id, panelId: id.nullable() })
    .safeIn('simulation')
    .changes(({ id }) => named('assay', [id]))
    .returns(),
  'folders.preview': call('manager', { path: folderPath, pattern: z.string().max(200) }).returns<FolderPreview>(),
  'folders.add': call('manager', { folder: folderSettingsSchema, takeOldFiles: z.boolean() }).returns<number>(),
  /** Files waiting in the Inbox are tried again with the new settings. Another path needs `takeOldFiles`. */
  'folders.update': call('manager', {
    id,
    folder: folderSettingsSchema,
    takeOldFiles: z.boolean().optional(),
  })
    .changes(({ id }) => named('folder', [id]))
    .returns(),
  'folders.stopWatching': call('manager', { id })
    .changes(({ id }) => named('folder', [id]))
    .returns(),
};
