import { importCohort } from '../../src-shared/formats/cohorts/import-cohort.ts';
import { accepted, previewed } from '../../src-shared/formats/tables/preview.ts';

const asBytes = (content) => (typeof content === 'string' ? new TextEncoder().encode(content) : content);

/** `files` gives each path its text or bytes. */
export const previewFiles = (files, choices) =>
  importCohort(
    Object.entries(files).map(([path, content]) => ({ path, bytes: asBytes(content) })),
    choices,
  );

export const previewTable = (content, choices) => previewFiles({ table: content }, choices);
export const readCohortFiles = async (files, choices) => accepted(await previewFiles(files, choices));
export const readCohortTable = async (content, choices) => accepted(await previewTable(content, choices));

/** `read` is a reader of lists, such as `readWorklist`. */
export const previewList = (read, content, choices = {}) => previewed(choices, (pass) => read(asBytes(content), pass));
export const readList = async (read, content, choices) => accepted(await previewList(read, content, choices));

export const transposed = (rows) => rows[0].map((_, column) => rows.map((row) => row[column]));
