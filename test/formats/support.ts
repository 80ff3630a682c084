import { readFileSync } from 'node:fs';
import { isRefusal } from '../../src-shared/refusal.ts';
import { sharedIsMissing, sharedPath } from '../support/shared-data.ts';

export const bytesOf = (text) => new TextEncoder().encode(text);

export const corpusBytes = (file) => readFileSync(sharedPath('formats', file));

export const corpusEntries = (outcome) =>
  sharedIsMissing ? [] : JSON.parse(corpusBytes('expected.json')).filter((entry) => entry.expect === outcome);

/** Real files of the formats and layouts that the corpus lacks, as paths for `corpusBytes`. */
export const AWKWARD_FILES = [
  'ftir_test.jws',
  'legacy_raman.jws',
  'jobinyvon_test_spec_3s_cm-1.xml',
  'opus-atr.0',
  'jcamp-decimal-commas.jdx',
  'paracetamol.txt',
  'wasatch-cropped.csv',
  'wasatch-enlighten-raman.csv',
  'xyxy.csv',
].map((name) => ({ file: `../awkward-inputs/files/${name}` }));

/** The Refusal that an action throws. Any other error, or none, fails the test. */
export function refusalOf(action) {
  try {
    action();
  } catch (error) {
    if (isRefusal(error)) return error;
    throw error;
  }
  throw new Error('Nothing was refused.');
}
