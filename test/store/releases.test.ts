import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import Sqlite from 'better-sqlite3';
import { describe, expect, onTestFinished, test } from 'vitest';
import { parseModel } from '../../src-shared/learn/model.ts';
import { answersOf, contentsOf } from '../fixtures/release-contents.ts';
import { amideJson } from '../support/cli.ts';
import { scratchFolder } from '../support/scratch.ts';
import { openStation } from '../support/station.ts';

const RELEASES = join(import.meta.dirname, '../fixtures/releases');

describe.each(readdirSync(RELEASES))('what users stored with %s', (release) => {
  const read = (name) => gunzipSync(readFileSync(join(RELEASES, release, `${name}.gz`)));
  const { contents, answers } = JSON.parse(read('expected.json'));

  test('the database opens whole, and verifies before and after it is brought up to date', async () => {
    const data = scratchFolder();
    writeFileSync(join(data, 'amide.sqlite'), read('amide.sqlite'));
    expect(await amideJson('verify', '--data', data)).toMatchObject({ ok: true, problems: [] });
    const { call, close } = openStation({ data });
    expect(await contentsOf(call)).toMatchObject(contents);
    close();
    expect(await amideJson('verify', '--data', data)).toMatchObject({ ok: true, problems: [] });
  });

  test.each(Object.keys(answers))('a %s model gives the answers that it gave', (name) => {
    const model = parseModel(read(`${name}.json`).toString());
    expect(answersOf(model)).toEqual(answers[name].map((score) => expect.closeTo(score, 6)));
  });
});

test('the messages of 0.1.0 keep their orders, and Review and the worklist know what is done', async () => {
  const data = scratchFolder();
  writeFileSync(join(data, 'amide.sqlite'), gunzipSync(readFileSync(join(RELEASES, '0.1.0/amide.sqlite.gz'))));
  const old = new Sqlite(join(data, 'amide.sqlite'));
  old.exec(`UPDATE signatures SET sampleId = 1;
      INSERT INTO messages (signatureId, controlId, state, text) VALUES (1, 'A', 'delivered', 'a'), (2, 'B', 'withheld', 'b');
      INSERT INTO worklist (patientKey, sampleKey, patient, name, secondId, birthDate, addedAt)
        VALUES ('SIM-1', '', 'SIM-1', '', '', '', 0), ('SIM-9', '', 'SIM-9', '', '', '', 0);
      UPDATE samples SET decision = 'pending', signatureId = NULL`);
  old.close();
  const { call, station, close } = openStation({ data });
  onTestFinished(close);
  expect(station.db.all('SELECT controlId, orderNumber, state, text FROM messages ORDER BY id')).toEqual([
    { controlId: 'A', orderNumber: 'A', state: 'delivered', text: 'a' },
    { controlId: 'B', orderNumber: 'A', state: 'withheld', text: 'b' },
  ]);
  expect(await call('worklist.get')).toMatchObject({ total: 2, toDo: 1 });
  const { rows } = await call('review.list');
  const exceptions = await call('review.list', { show: 'exceptions' });
  expect([rows.length, exceptions.rows]).toEqual([2, rows.filter(({ status }) => status !== 'called')]);
});
