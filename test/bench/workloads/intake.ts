import { hash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { countScans } from '../../../src-main/store/scans.ts';
import { readSpectra } from '../../../src-shared/formats/registry.ts';
import { PRESET_PROTOCOLS } from '../../../src-shared/quality/protocols.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { openStation, setUpBench, until } from '../../support/station.ts';
import { omnicFolder } from '../omnic-files.ts';

/** The least that keeping files can cost: one thread, one table, and a single commit at the very end. */
function bareLoop() {
  const folder = omnicFolder();
  const start = performance.now();
  const db = new Sqlite(join(scratchFolder(), 'bare.sqlite'));
  db.exec(
    'PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE files (sha256 TEXT UNIQUE, points, bytes)',
  );
  const insert = db.prepare('INSERT INTO files VALUES (?, ?, ?)');
  db.transaction(() => {
    for (const name of readdirSync(folder)) {
      const bytes = readFileSync(join(folder, name));
      insert.run(hash('sha256', bytes), readSpectra(bytes).spectra[0].x.length, bytes);
    }
  })();
  const check = db.prepare('SELECT count(*) FROM files').pluck().get();
  db.close();
  return { seconds: (performance.now() - start) / 1000, check };
}

/** The app's own way in: the folder is watched, and each sample also gets its quality checks. */
async function ours() {
  const folder = { path: omnicFolder(), pattern: '{patient}_{replicate}' };
  const protocol = { drying: { ...PRESET_PROTOCOLS['atr-serum'].drying, mode: 'none' } };
  const start = performance.now();
  const { station, call, close } = openStation();
  const { folderId } = await setUpBench(call, { preset: 'atr-serum', protocol, folder });
  await until(() => station.watches.isCaughtUp(folderId), 600_000);
  await station.screening.screened();
  const seconds = (performance.now() - start) / 1000;
  const check = countScans(station.db);
  close();
  return { seconds, check };
}

export default {
  title: 'Intake of those files, against a bare parse, hash and insert loop',
  ratio: 0.5,
  peer: bareLoop,
  ours,
  agrees: (a, b) => a === b,
};
