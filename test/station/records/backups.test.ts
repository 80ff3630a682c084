import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { MANAGER, OPERATOR, signIn, signInDirectly } from '../../support/accounts.ts';
import { amide, amideJson } from '../../support/cli.ts';
import { copyOf, messagesIn, screenedData, signFor } from '../../support/records.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { openStation, setUpBench, until } from '../../support/station.ts';

let source;

function open(options) {
  const opened = openStation(options);
  onTestFinished(() => opened.close());
  return opened;
}

function tablesOf(file) {
  const db = new Sqlite(file, { readonly: true });
  const names = db.prepare(`SELECT name FROM sqlite_schema WHERE type = 'table'`).pluck().all();
  const rowsOf = (name) =>
    db
      .prepare(`SELECT * FROM ${name}`)
      .all()
      .map((row) => JSON.stringify(row));
  const tables = Object.fromEntries(names.map((name) => [name, rowsOf(name)]));
  db.close();
  return tables;
}

// A backup made while one message had been delivered and another was still waiting.
beforeAll(async () => {
  const { call, station, connection, data, close } = openStation({ data: await screenedData() });
  const outbox = scratchFolder();
  signInDirectly({ station, connection }, OPERATOR);
  signInDirectly({ station, connection });
  await call('outbox.configure', { folder: outbox });
  signFor(station, '007');
  await until(() => station.db.count(`SELECT count(*) FROM messages WHERE state = 'delivered'`));
  station.outbox.close();
  signFor(station, 'P2');
  await call('backups.configure', { folder: join(scratchFolder(), 'backups') });
  const tables = tablesOf(join(data, 'amide.sqlite'));
  source = { data, outbox, tables, path: (await call('backups.make')).path };
  close();
});

test.skipIf(process.platform === 'win32')('a backup, and a folder made for it, are closed to other accounts', () => {
  expect([source.path, dirname(source.path)].map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o700]);
});

test('a backup restored on a new computer equals its source, leaves a trace and sends nothing again', async () => {
  const { call, workspace, data } = open({ signedIn: false });
  await call('backups.restore', { path: source.path, reason: 'New computer' });
  const restored = tablesOf(join(data, 'amide.sqlite'));
  const { audit, messages, backups, settings, sqlite_sequence } = restored;
  expect(restored).toEqual({ ...source.tables, audit, messages, backups, settings, sqlite_sequence });
  expect(settings).toEqual(expect.arrayContaining(source.tables.settings));
  expect(audit.slice(0, source.tables.audit.length)).toEqual(source.tables.audit);
  expect(JSON.parse(audit[source.tables.audit.length])).toMatchObject({
    action: 'backup.restored',
    reason: 'New computer',
  });
  expect(workspace.station.db.column('SELECT state FROM messages ORDER BY id')).toEqual(['delivered', 'withheld']);

  await expect(call('backups.restore', { path: source.path, reason: 'Again' })).rejects.toThrow('locked');
  await signIn(call);
  expect(await call('records.verify')).toMatchObject({ ok: true, checked: { signatures: 2 } });
  expect(messagesIn(source.outbox)).toHaveLength(1);
  expect((await call('station.status')).faults.join()).toContain('HL7');
});

test('a damaged database is replaced from the command line, and kept; a running station is not', async () => {
  const { data, close } = openStation();
  const restore = ['restore', source.path, '--data', data, '--reason', 'Disk fault'];
  expect(await amide(...restore).finally(close)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Another Amide'),
  });
  writeFileSync(join(data, 'amide.sqlite'), 'ruined '.repeat(1000));
  const { keptIn } = await amideJson(...restore);
  expect(readFileSync(join(keptIn, 'amide.sqlite'), 'utf8')).toBe('ruined '.repeat(1000));
  expect(tablesOf(join(data, 'amide.sqlite')).results).toEqual(source.tables.results);
});

test('a file that is no sound backup replaces nothing', async () => {
  const { call, data } = open();
  const cutOff = join(scratchFolder(), 'cut.sqlite');
  writeFileSync(cutOff, readFileSync(source.path).subarray(0, 500_000));
  await expect(call('backups.restore', { path: cutOff, reason: 'x' })).rejects.toThrow('damaged');
  const edited = join(copyOf(source.data), 'amide.sqlite');
  new Sqlite(edited).exec(`UPDATE signatures SET signer = 'Eve'`).close();
  await expect(call('backups.restore', { path: edited, reason: 'x' })).rejects.toThrow('Signature 1');
  expect(existsSync(join(data, 'replaced'))).toBe(false);
  expect((await call('session.get')).person.username).toBe(MANAGER.username);
});

test('reviewing needs one of the backup’s managers, changes nothing and leaves nothing behind', async () => {
  const { call, data } = open({ signedIn: false });
  const before = readFileSync(source.path);
  const review = ({ username, password }) => call('backups.review', { path: source.path, username, password });
  await expect(review({ ...MANAGER, password: 'a guess' })).rejects.toThrow('password is wrong');
  await expect(review(OPERATOR)).rejects.toThrow('own managers');
  await review(MANAGER);
  expect(await call('station.status')).toMatchObject({ reviewing: source.path, folders: [], faults: [] });
  expect((await call('patients.search', { text: '' })).total).toBe(4);
  expect((await call('reports.make', { request: { kind: 'signed', signatureId: 1 } })).body).toContain('007');
  await expect(call('scans.exclude', { ids: [1], reason: 'x' })).rejects.toThrow('nothing in it can be changed');
  await expect(call('backups.restore', { path: source.path, reason: 'x' })).rejects.toThrow('Close the backup');
  await call('backups.stopReviewing');
  expect(await call('session.get')).toMatchObject({ hasAccounts: false, person: null });
  expect(existsSync(join(data, 'reviewing'))).toBe(false);
  expect(readFileSync(source.path).equals(before)).toBe(true);
  expect(messagesIn(source.outbox)).toHaveLength(1);
});

test('backups come on schedule and are bounded; neither a failure nor a bad copy costs the last good one', async () => {
  const { call, station } = open({ data: copyOf(source.data) });
  const folder = scratchFolder();
  const faults = async () => (await call('station.status')).faults.join();
  await call('outbox.configure', { folder: '' });
  await call('backups.configure', { folder, keep: 1 });
  writeFileSync(join(folder, 'amide-of-another-station.sqlite'), '');
  station.backups.makeIfDue();
  await until(() => !station.backups.isRunning);
  expect(readdirSync(folder)).toHaveLength(2);
  station.backups.makeIfDue();
  expect(station.backups.isRunning).toBe(false);
  const good = await call('backups.make');
  expect(readdirSync(folder).sort()).toEqual([basename(good.path), 'amide-of-another-station.sqlite']);

  station.db.run(`UPDATE signatures SET signer = 'Eve'`);
  expect((await call('backups.make')).path).toMatch(/failed-check/);
  expect(await faults()).toContain('Signature 1');
  expect(existsSync(good.path)).toBe(true);

  rmSync(folder, { recursive: true });
  await expect(call('backups.make')).rejects.toThrow('cannot be reached');
  expect(await faults()).toContain(`backup to ${folder} failed`);
  mkdirSync(folder);
  station.db.run('UPDATE signatures SET signer = ?', MANAGER.name);
  await call('backups.make');
  expect(await faults()).toBe('');
});

test('neither backups nor the outbox may lie in an export folder, whichever is set first', async () => {
  const { call, data } = open();
  const { path, settings } = await setUpBench(call);
  for (const name of ['backups.configure', 'outbox.configure']) {
    await expect(call(name, { folder: join(path, 'inside') })).rejects.toThrow('export folder');
    await expect(call(name, { folder: join(data, 'simulated') })).rejects.toThrow('own data folder');
  }
  expect(readdirSync(path)).toEqual([]);
  const other = scratchFolder();
  await call('outbox.configure', { folder: join(other, 'outbox') });
  await expect(call('folders.add', { folder: { ...settings, path: other }, takeOldFiles: true })).rejects.toThrow(
    'outbox',
  );
  await expect(call('backups.configure', { folder: join(other, 'outbox') })).rejects.toThrow('another system empties');
});

test('the simulated station can neither restore nor open a backup, nor write to a folder', async () => {
  const { call, station } = open({ signedIn: false });
  station.options.simulated = true;
  const { path } = source;
  for (const [name, input] of Object.entries({
    'backups.restore': { path, reason: 'x' },
    'backups.review': { path, username: MANAGER.username, password: MANAGER.password },
    'backups.configure': { folder: scratchFolder() },
    'backups.make': {},
    'outbox.configure': { folder: scratchFolder() },
  })) {
    await expect(call(name, input)).rejects.toThrow('The simulation');
  }
});
