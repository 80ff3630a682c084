import { hash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { readSpectra } from '../../../src-shared/formats/registry.ts';
import { amideJson } from '../../support/cli.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { omnicFolder } from '../omnic-files.ts';
import { timeAmide } from '../timing.ts';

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

async function ours() {
  const folder = scratchFolder();
  const model = join(folder, 'model.json');
  await amideJson('simulate', folder, '--cohort', '--patients', 30);
  await amideJson('train', join(folder, 'cohort.csv'), '--recipe', 'pls-da', '--out', model);
  return timeAmide(['screen', omnicFolder(), '--model', model, '--data', scratchFolder()], ({ scans }) => scans);
}

export default {
  title: 'Intake and screening of those files, against a bare parse, hash and insert loop',
  ratio: 0.5,
  peer: bareLoop,
  ours,
  agrees: (a, b) => a === b,
};
