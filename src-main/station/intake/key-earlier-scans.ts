import { groups } from 'd3-array';
import type { Database } from '../../store/database.ts';
import { keepNoiseKeys, markKeyed, unkeyedReadingIds } from '../../store/noise-keys.ts';
import { getReading } from '../../store/readings.ts';
import type { Writer } from '../transactions/writer.ts';
import { type Examinations, sourceKey } from './examinations.ts';

const READINGS_A_TURN = 200;

/** Gives some of the scans that an earlier release stored their noise keys. Until then, their fingerprints alone find them. */
export async function keyEarlierScans(db: Database, writer: Writer, examinations: Examinations): Promise<void> {
  const readings = unkeyedReadingIds(db, READINGS_A_TURN).map((id) => getReading(db, id));
  const keysOf = new Map<number, number[]>();
  for (const [, ofOneFile] of groups(readings, sourceKey)) {
    const { findings } = await examinations.load(ofOneFile[0]);
    for (const { id, member } of ofOneFile) {
      const found = findings.at(member);
      keysOf.set(id, found?.kind === 'spectrum' ? found.noiseKeys.kept : []);
    }
  }
  if (keysOf.size === 0) return;
  writer.change(() => {
    for (const [id, keys] of keysOf) {
      keepNoiseKeys(db, id, keys);
      markKeyed(db, id);
    }
  });
}
