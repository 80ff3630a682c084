import type { Spectrum } from '../../../src-shared/spectrum/spectrum.ts';
import type { ScanSource, StoreCalls, StoredScan } from '../../analysis/screening/screening-job.ts';
import type { Database } from '../../store/database.ts';
import { getBytes } from '../../store/files.ts';
import { getModelText } from '../../store/models.ts';
import type { Examinations } from '../intake/examinations.ts';

/** Scans of one file get the very same bytes, so that these are sent and parsed once. */
export function sourcesOf(
  db: Database,
  scans: StoredScan[],
  atHand?: (scan: StoredScan) => Spectrum | undefined,
): ScanSource[] {
  const files = new Map<string, Uint8Array>();
  return scans.map((scan) => {
    const known = atHand?.(scan) ?? files.get(scan.sha256);
    if (known) return known;
    const bytes = getBytes(db, scan.sha256);
    files.set(scan.sha256, bytes);
    return bytes;
  });
}

export function storeCallsOf(db: Database, examinations: Examinations): StoreCalls {
  return {
    sourcesOf: (scans) => sourcesOf(db, scans, (scan) => examinations.recallSpectrum(scan)),
    modelText: (modelId) => getModelText(db, modelId),
  };
}
