import { copyFileSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { MANAGER, signIn } from '../../support/accounts.ts';
import { amide, amideJson } from '../../support/cli.ts';
import { copyOf, screenedData, signFor } from '../../support/records.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { openStation, until } from '../../support/station.ts';

let screened;
beforeAll(async () => void (screened = await screenedData()));

function open(options) {
  const opened = openStation(options);
  onTestFinished(() => opened.close());
  return opened;
}

const namesIn = (outbox) => readdirSync(outbox).filter((name) => name.endsWith('.hl7'));
const listedBy = async (call) => (await call('backups.get')).backups.map(({ path }) => path);

/** A station that sent the result of 007, and was then backed up to `path`. */
async function backedUp() {
  const opened = open({ data: copyOf(screened) });
  const [outbox, folder] = [scratchFolder(), scratchFolder()];
  await opened.call('outbox.configure', { folder: outbox });
  /** Answers the name of the message's file. */
  async function send({ workspace: { station } }, patient, act) {
    const before = namesIn(outbox);
    signFor(station, patient, act);
    await until(() => station.db.count(`SELECT count(*) FROM messages WHERE state <> 'delivered'`) === 0);
    return namesIn(outbox).find((name) => !before.includes(name));
  }
  const first = await send(opened, '007');
  await opened.call('backups.configure', { folder, keep: 3 });
  return { ...opened, outbox, folder, send, first, path: (await opened.call('backups.make')).path };
}

async function restore({ call }, path, more) {
  await call('backups.restore', { path, reason: 'A drill', ...more });
  await signIn(call);
}

async function traceOf({ call }) {
  const { entries } = await call('audit.search', { text: 'backup.restored' });
  return JSON.parse(entries[0].after);
}

test('a restore lists the signatures that it would lose, loses none unseen, and keeps the list', async () => {
  const old = await backedUp();
  const { call, path } = old;
  expect(await call('backups.previewRestore', { path })).toMatchObject({ lost: [], knownUntil: null, problems: [] });
  const file = await old.send(old, 'P2');
  await expect(call('backups.restore', { path, reason: 'x' })).rejects.toThrow('would lose 1 signature');

  // It is signed after the manager saw the list.
  await old.send(old, '007', { decision: 'rejected', comment: 'Wrong tube' });
  await expect(call('backups.restore', { path, reason: 'x', losing: 1 })).rejects.toThrow('would lose 2 signatures');
  expect(await call('records.verify')).toMatchObject({ checked: { signatures: 3 } });

  const { lost } = await call('backups.previewRestore', { path });
  expect(lost).toMatchObject([
    { patient: 'P2', meaning: 'Reviewed and released', result: 'negative', messageIds: [file.split(/[-.]/)[1]] },
    { patient: '007', meaning: 'Result withdrawn', result: null, signer: MANAGER.name },
  ]);
  await restore(old, path, { losing: 2 });
  expect((await traceOf(old)).lostSignatures).toEqual(lost);
  expect(await call('records.verify')).toMatchObject({ ok: true, checked: { signatures: 1 } });
});

test('a lost signature is listed although the backup has another under its number', async () => {
  const old = await backedUp();
  await old.send(old, 'P2');
  const { path: later } = await old.call('backups.make');
  await restore(old, old.path, { losing: 1 });
  await old.send(old, 'P3');
  expect((await old.call('backups.previewRestore', { path: later })).lost).toMatchObject([{ patient: 'P3' }]);
});

test.for([
  ['released', 'C'],
  ['rejected', 'W'],
])(
  'a release that was sent and then lost is followed up under its own order when it is %s',
  async ([decision, status]) => {
    const old = await backedUp();
    const lost = await old.send(old, 'P2');
    await restore(old, old.path, { losing: 1 });
    const next = await old.send(old, 'P2', { decision, comment: 'After the restore' });

    const field = (name, segment, place) =>
      readFileSync(join(old.outbox, name), 'utf8')
        .split('\r')
        .find((line) => line.startsWith(segment))
        .split('|')[place];
    expect([field(next, 'OBR', 3), field(next, 'OBX', 11)]).toEqual([field(lost, 'OBR', 3), status]);
    expect(await old.call('records.verify')).toMatchObject({ ok: true });
  },
);

test('amide restore lists them and stops, until it is told to lose them', async () => {
  const old = await backedUp();
  await old.send(old, 'P2');
  old.close();
  const command = ['restore', old.path, '--data', old.data, '--reason', 'A drill'];
  const stopped = await amide(...command);
  expect(stopped).toMatchObject({ code: 1, stderr: expect.stringMatching(/P2.*Mira Okafor[^]*--lose-signatures/) });
  expect(existsSync(join(old.data, 'replaced'))).toBe(false);
  expect(await amideJson(...command, '--lose-signatures')).toMatchObject({ lost: [{ patient: 'P2' }] });
});

test.for(['new', 'damaged'])('where the database is %s, the latest backup tells what is lost', async (state) => {
  const old = await backedUp();
  await old.send(old, 'P2');
  const later = await old.call('backups.make');
  await old.send(old, 'P3');
  const data = scratchFolder();
  if (state === 'damaged') writeFileSync(join(data, 'amide.sqlite'), 'ruined '.repeat(1000));
  const answer = await amideJson('restore', old.path, '--data', data, '--reason', 'x', '--lose-signatures');
  expect(answer).toMatchObject({ lost: [{ patient: 'P2' }], laterBackups: [later.path] });
  expect(answer.knownUntil).toBeGreaterThanOrEqual(answer.lost[0].signedAt);
  expect(answer.knownUntil).toBeLessThanOrEqual(later.at);
});

test('with nobody signed in, the list names no patient', async () => {
  const old = await backedUp();
  await old.send(old, 'P2');
  await old.call('backups.make');
  const { lost } = await open({ signedIn: false }).call('backups.previewRestore', { path: old.path });
  expect(lost).toMatchObject([{ patient: null, sample: null, result: null, signer: MANAGER.name }]);
});

test.for(['the same', 'a new'])('on %s computer, later backups stay listed and are removed in turn', async (which) => {
  const old = await backedUp();
  const stranger = open();
  await stranger.call('backups.configure', { folder: old.folder });
  const { path: foreign } = await stranger.call('backups.make');
  const handmade = join(old.folder, 'keep for ever.sqlite');
  copyFileSync(old.path, handmade);
  const [second, third] = [(await old.call('backups.make')).path, (await old.call('backups.make')).path];
  const restored = which === 'a new' ? open({ signedIn: false }) : old;
  await restore(restored, old.path);
  expect(await listedBy(restored.call)).toEqual([third, second, old.path]);
  await restored.call('backups.make');
  expect([old.path, second, foreign, handmade].map(existsSync)).toEqual([false, true, true, true]);
});

test('a backup that has been removed since is not listed again', async () => {
  const old = await backedUp();
  const { path } = await old.call('backups.make');
  rmSync(old.path);
  await restore(old, path);
  expect(await listedBy(old.call)).toEqual([path]);
});

function expectNeverReused(names) {
  expect(names).toEqual(names.toSorted());
  const parts = names.map((name) => name.split(/[-.]/));
  expect(new Set(parts.map(([number]) => Number(number))).size).toBe(names.length);
  expect(new Set(parts.map(([, messageId]) => messageId)).size).toBe(names.length);
}

test('no file number or message ID is used again on a new computer, which knows nothing of the later ones', async () => {
  const old = await backedUp();
  const names = [old.first, await old.send(old, 'P2'), await old.send(old, 'P3')];
  for (const patient of ['P3', 'P2']) {
    const computer = open({ signedIn: false });
    await restore(computer, old.path);
    names.push(await old.send(computer, patient));
  }
  expectNeverReused(names);
});

test('nor on the same computer, even if its clock has been set back', async () => {
  const old = await backedUp();
  const names = [old.first, await old.send(old, 'P2')];
  await restore(old, old.path, { losing: 1 });
  names.push(await old.send(old, 'P2'));
  const now = Date.now;
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => now() - 24 * 3_600_000);
  onTestFinished(() => clock.mockRestore());
  await restore(old, old.path, { losing: 1 });
  expectNeverReused([...names, await old.send(old, 'P2')]);
});
