import { type AxisCorrection, correctionBetween, effectOf } from '../../../src-shared/standards/axis-correction.ts';
import { hasSameBands } from '../../../src-shared/standards/compare-checks.ts';
import type { StoredCheck } from '../../../src-shared/standards/judge-checks.ts';
import { measureStandard } from '../../../src-shared/standards/measure-standard.ts';
import { STANDARDS } from '../../../src-shared/standards/standards.ts';
import { spectraFrom } from '../../analysis/screening/stored-samples.ts';
import type { Database } from '../../store/database.ts';
import { getBytes } from '../../store/files.ts';
import { allCheckRows, getCheckRow, toStoredCheck } from '../../store/instrument-checks.ts';
import { getReading } from '../../store/readings.ts';

/** Measures each instrument check again, from its stored file. */
export function* remeasureChecks(db: Database): Generator<string> {
  for (const { id, readingId, standard, bands } of allCheckRows(db).map((row) => toStoredCheck(db, row))) {
    const reading = getReading(db, readingId);
    const source = { ...reading, readingId, sha256: reading.sha256 ?? '', replicate: null, sequence: null };
    const [spectrum] = spectraFrom([source], [getBytes(db, source.sha256)]);
    const again = measureStandard(spectrum, STANDARDS[standard].technique);
    if (again?.standard !== standard || !hasSameBands(again.bands, bands)) {
      yield `Instrument check ${id} does not have the bands that its file, ${reading.path}, gives.`;
    }
  }
}

/** Whether a result's correction is what the two checks that it names give. */
export function followsFromItsChecks(db: Database, correction: AxisCorrection): boolean {
  const checkOf = (id: number): StoredCheck => toStoredCheck(db, getCheckRow(db, id));
  const again = correctionBetween(checkOf(correction.checkId), checkOf(correction.referenceId), correction.range);
  return again !== null && effectOf(again) === effectOf(correction);
}
