import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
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
