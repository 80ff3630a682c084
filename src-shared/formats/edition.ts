/**
 * A stored result names its scans by file and by place in the file, and must recompute for ever. So a file is always
 * read by the edition of the readers that filed it. A change that only turns refusals into spectra needs no new one.
 *
 * 1. Amide 0.1 and 0.2.
 * 2. The columns of a text file are told by all its headings, and a short range can show transmittance as a fraction.
 *    A map is one acquisition.
 */
export type Edition = 1 | 2;

export const FIRST_EDITION = 1;
export const EDITION = 2;
