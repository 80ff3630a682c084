// Takes the built station through a day with Node's Windows build: `node test/windows/station-day.ts` on Windows, or
// the same under Wine. It runs inside that Node, since only a Windows program can lock a file as instruments do.
import assert from 'node:assert/strict';
import { closeSync, constants, mkdirSync, openSync, readdirSync, readFileSync, rmSync, writeSync } from 'node:fs';
import { join, parse } from 'node:path';
import { after, test } from 'node:test';
import { MANAGER, signIn } from '../support/accounts.ts';
import { amide, amideJson } from '../support/cli.ts';
import { messagesIn, unmarkedModel, writeDeposits } from '../support/records.ts';
import { releaseAll } from '../support/review.ts';
import { scratchFolder } from '../support/scratch.ts';
import { startServer } from '../support/served.ts';
import { setUpBench, until } from '../support/station.ts';

assert.equal(process.platform, 'win32');

/** libuv's UV_FS_O_EXLOCK: opens a file with no sharing. */
const EXCLUSIVE = 0x10000000;
const PATIENCE_MS = 90_000;

const home = join(scratchFolder(), 'Labor Müller & Söhne');
const [data, path, outbox] = ['data', 'FTIR export', 'HL7 out'].map((name) => join(home, name));
mkdirSync(join(path, 'día 1'), { recursive: true });

const { root } = parse(home);
const backupsInRoot = (): string[] => readdirSync(root).filter((name) => name.startsWith('amide-'));
const earlierBackups = backupsInRoot();

let served = startServer('--data', data);
let { call } = await served.ready;
let backup = '';
after(async () => {
  await served.stop();
  for (const name of backupsInRoot()) if (!earlierBackups.includes(name)) rmSync(join(root, name), { maxRetries: 5 });
});

const waitFor = (read: () => unknown) => until(read, PATIENCE_MS);
const rows = async () => (await call('review.list', { show: 'all' })).rows;
const called = async (): Promise<string[]> =>
  (await rows()).flatMap(({ patient, status, call }) => (status === 'called' ? `${patient} ${call}` : [])).sort();

test('files in a watched folder and its subfolders become calls', async () => {
  await signIn(call);
  await setUpBench(call, { model: await unmarkedModel(), folder: { path } });
  writeDeposits(path, 'P1', 1, { kind: 'positive' });
  writeDeposits(join(path, 'día 1'), 'Иванова', 2, { kind: 'negative' });
  await waitFor(async () => (await called()).length === 2);
  assert.deepEqual(await called(), ['P1 positive', 'Иванова negative']);
});

test('a file that the instrument holds open is told of, and taken once it is let go', async () => {
  const lockedFiles = async (): Promise<number> => (await call('station.status')).folders[0].lockedFiles;
  const measured = scratchFolder();
  writeDeposits(measured, 'P3', 3);
  const file = openSync(join(path, 'P3_1.csv'), constants.O_CREAT | constants.O_WRONLY | EXCLUSIVE);
  writeSync(file, readFileSync(join(measured, 'P3_1.csv')));
  assert.throws(() => readFileSync(join(path, 'P3_1.csv')), { code: 'EBUSY' });
  await waitFor(async () => (await lockedFiles()) === 1);
  assert.equal((await call('patients.search', { text: 'P3' })).patients.length, 0);
  closeSync(file);
  await waitFor(async () => (await call('patients.search', { text: 'P3' })).patients.length === 1);
  await waitFor(async () => (await lockedFiles()) === 0);
});

test('letter case does not let the outbox into the export folder', async () => {
  await assert.rejects(call('outbox.configure', { folder: join(path.toUpperCase(), 'out') }), /export folder/);
});

test('each signature reaches the outbox, and nothing else stays there', async () => {
  await call('outbox.configure', { folder: outbox });
  assert.equal((await releaseAll(call)).length, 2);
  await waitFor(() => messagesIn(outbox).length === 2 && readdirSync(outbox).length === 2);
  assert.match(messagesIn(outbox).join(), /PID\|1\|\|Иванова/);
});

test('a backup goes to the root of a drive, and passes its check', async () => {
  await call('backups.configure', { folder: root });
  const made = await call('backups.make');
  backup = made.path;
  assert.deepEqual([parse(backup).dir, made.problem], [root, null]);
});

test('a running station is restored, though Windows cannot move an open file', async () => {
  await call('lab.save', { lab: { name: 'After the backup' } });
  await call('backups.restore', { path: backup, reason: 'A drill' });
  await call('session.signIn', { username: MANAGER.username, password: MANAGER.password });
  assert.equal((await call('audit.search', { text: 'After the backup' })).total, 0);
  assert.equal((await call('audit.search', { text: 'backup.restored' })).total, 1);
  await call('backups.configure', { folder: '' });
  assert.deepEqual((await call('station.status')).faults, []);
});

test('a second station is kept out, and a killed one leaves sound records', async () => {
  assert.match((await amide('serve', '--data', data)).stderr, /Another Amide/);
  await served.stop();
  const { ok, checked } = await amideJson('verify', '--data', data);
  assert.deepEqual([ok, checked.signatures], [true, 2]);
});

test('amide restore sets up a new computer, which sends nothing again', async () => {
  const anew = join(home, 'new PC', 'Amide');
  assert.deepEqual((await amideJson('restore', backup, '--data', anew, '--reason', 'New PC')).warnings, []);
  served = startServer('--data', anew);
  ({ call } = await served.ready);
  await signIn(call);
  await call('backups.configure', { folder: '' });
  assert.deepEqual(await called(), ['P1 positive', 'Иванова negative']);
  assert.equal(messagesIn(outbox).length, 2);
});
