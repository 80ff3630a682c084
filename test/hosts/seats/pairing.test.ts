import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer as createTlsServer } from 'node:https';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { moveTo, pairWith } from '../../../src-main/hosts/seats/pair.ts';
import { fingerprintAt, PinnedLine } from '../../../src-main/hosts/seats/pinned-line.ts';
import { makeIdentity } from '../../../src-main/station/seats/certificate.ts';
import { supportBundle } from '../../../src-main/station/status/support-bundle.ts';
import { signInDirectly } from '../../support/accounts.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { OFFICE, openPairedStation, openStationForSeats, sitAt } from '../../support/seated.ts';
import { freePort, layCable, LOOPBACK, switchSeatsOn } from '../../support/seats.ts';
import { openStation } from '../../support/station.ts';

const WRONG_CODE = '2222-2222-2222';
const openPorts = (): number => process.getActiveResourcesInfo().filter((kind) => kind === 'TCPServerWrap').length;

/** Another computer, with a certificate of its own. Answers its address. */
async function startStranger(answer: (body: string) => Promise<string> | string): Promise<string> {
  const server = createTlsServer(await makeIdentity(), async (request, response) =>
    response.end(await answer(await text(request))),
  );
  await once(server.listen(0, LOOPBACK), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `${LOOPBACK}:${(server.address() as AddressInfo).port}`;
}

test('no port is open, and no key made, until a manager switches seats on; off closes it again', async () => {
  const { call, data, close } = openStation();
  onTestFinished(close);
  expect(openPorts()).toBe(0);
  await expect(call('seats.invite', { name: OFFICE })).rejects.toThrow('Let other PCs connect first');
  expect(readdirSync(data)).not.toContain('amide-seats.json');
  const port = await switchSeatsOn(call);
  await expect.poll(openPorts).toBe(1);
  const seat = sitAt(await pairWith(`${LOOPBACK}:${port}`, await call('seats.invite', { name: OFFICE })));
  await seat.signIn();
  await call('seats.configure', { isOn: false, address: LOOPBACK, port });
  await seat.becomes('down');
  await expect.poll(openPorts).toBe(0);
  await switchSeatsOn(call, port);
  await seat.becomes('up');
  expect((await seat.call('session.get')).person).toBeNull();
});

test('a port that is taken is refused with its cause, and the earlier one stays open', async () => {
  const { call, address, port, pairing } = await openPairedStation();
  const taken = createServer().listen(0, LOOPBACK);
  onTestFinished(() => void taken.close());
  await once(taken, 'listening');
  await expect(switchSeatsOn(call, (taken.address() as AddressInfo).port)).rejects.toThrow('Another program is using');
  expect(await call('seats.get')).toMatchObject({ settings: { port }, addresses: [address] });
  expect(await sitAt(pairing).signIn()).toBe('signed-in');
});

test('a code pairs one PC, however it is typed, and pins the station’s certificate', async () => {
  const { call, address, data, invite } = await openStationForSeats();
  const code = await invite();
  const pairing = await pairWith(address, ` ${code.toLowerCase().replace('-', ' ').replace('-', '–')} `);
  const { identity } = JSON.parse(readFileSync(join(data, 'amide-seats.json'), 'utf8'));
  expect(pairing).toMatchObject({ name: OFFICE, fingerprint: new X509Certificate(identity.cert).fingerprint256 });
  await expect(pairWith(address, code)).rejects.toThrow('no code waiting');
  await expect(invite('office')).rejects.toThrow('already a seat called');
  await sitAt(pairing).signIn();
  await expect
    .poll(async () => (await call('seats.get')).seats)
    .toMatchObject([{ name: OFFICE, pairedBy: 'Mira Okafor (mira)', isConnected: true, person: 'Mira Okafor' }]);
});

test('a code ends after five wrong tries, after ten minutes, and when it is cancelled', async () => {
  const { call, station, connection, address, invite } = await openStationForSeats();
  let code = await invite();
  await expect(pairWith(address, 'ABC')).rejects.toThrow('A code has 12');
  await expect(pairWith(address, WRONG_CODE)).rejects.toThrow('That code is wrong');
  const line = new PinnedLine(address, await fingerprintAt(address));
  onTestFinished(() => line.hangUp());
  const send = (body: string) => line.send('/pair', { body, signal: new AbortController().signal }).catch(String);
  expect(await send('{')).toContain('not a request to pair');
  expect(await send('x'.repeat(5000))).toContain('413');
  const guess = JSON.stringify({ secret: 'x'.repeat(32), proof: '' });
  expect((await Promise.all([1, 2, 3, 4].map(() => send(guess)))).join()).toContain('tried too often');
  await expect(pairWith(address, code)).rejects.toThrow('no code waiting');
  expect(station.db.count(`SELECT count(*) FROM audit WHERE action = 'seat.wrong-code'`)).toBe(5);

  code = await invite();
  await call('seats.cancelInvitation');
  await expect(pairWith(address, code)).rejects.toThrow('no code waiting');

  code = await invite();
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 10 * 60_000 });
  onTestFinished(() => void vi.useRealTimers());
  await expect(pairWith(address, code)).rejects.toThrow('no code waiting');
  signInDirectly({ station, connection });
  expect((await call('seats.get')).seats).toEqual([]);
});

test('an address that is mistyped, or where nothing listens, is refused in plain words', async () => {
  for (const typed of ['lab pc', `${LOOPBACK}:0`, `${LOOPBACK}:99999`, `https://${LOOPBACK}/`]) {
    await expect(pairWith(typed, WRONG_CODE)).rejects.toThrow('Give the address as the station shows it');
  }
  await expect(pairWith(`${LOOPBACK}:${await freePort()}`, WRONG_CODE)).rejects.toThrow('No station answers at');
});

test('a computer in between is not told the code, pairs with neither side, and is sent nothing later', async () => {
  const { call, address, invite, pair } = await openStationForSeats();
  const line = new PinnedLine(address, await fingerprintAt(address));
  onTestFinished(() => line.hangUp());
  const heard: string[] = [];
  const between = await startStranger(async (body) => {
    heard.push(body, await line.send('/pair', { body, signal: new AbortController().signal }).then(text, String));
    return JSON.stringify({ name: OFFICE, proof: JSON.parse(body).proof });
  });
  const code = await invite();
  await expect(pairWith(between, code)).rejects.toThrow('does not know the code');
  expect(heard[0]).not.toMatch(new RegExp(code.replaceAll('-', '.?')));
  expect(heard[1]).toContain('That code is wrong, or another computer');
  expect((await call('seats.get')).seats).toEqual([]);

  const pairing = await pair();
  const misled = sitAt({ ...pairing, address: between });
  await expect(misled.signIn()).rejects.toThrow('its certificate is different');
  await misled.becomes('refused');
  await expect(moveTo(between, pairing)).rejects.toThrow('not the station that this PC was paired with');
  expect(heard).toHaveLength(2);
});

test('an unpaired PC and another version of Amide are refused before any sign-in', async () => {
  const { station, address, pairing } = await openPairedStation();
  await expect(sitAt({ ...pairing, secret: 'x'.repeat(32) }).signIn()).rejects.toThrow('not paired');
  const line = new PinnedLine(address, pairing.fingerprint);
  onTestFinished(() => line.hangUp());
  const headers = { authorization: `Bearer ${pairing.secret}`, 'amide-version': '0.0.1' };
  await expect(line.send('/events', { headers, signal: new AbortController().signal })).rejects.toThrow(
    'Install the same version',
  );
  expect(station.db.count(`SELECT count(*) FROM audit WHERE actor LIKE '% at %'`)).toBe(0);
});

test('no secret is in a backup, an export, a log, an answer or on the wire, and a restore revives no seat', async () => {
  const { call, workspace, connection, station, data, port, invite, pair } = await openStationForSeats();
  const cable = await layCable(port);
  onTestFinished(cable.close);
  const code = await invite();
  const pairing = await pairWith(cable.address, code);
  const kept = sitAt(await pair('Kept'));
  const seat = sitAt(pairing);
  await Promise.all([seat.signIn(), kept.signIn()]);
  await call('backups.configure', { folder: scratchFolder() });
  const { path } = await station.backups.make('A test');

  const file = JSON.parse(readFileSync(join(data, 'amide-seats.json'), 'utf8'));
  const others = readdirSync(data).filter((name) => /sqlite$|wal$|log$/.test(name));
  const everything = [
    readFileSync(path, 'latin1'),
    ...others.map((name) => readFileSync(join(data, name), 'latin1')),
    JSON.stringify([await call('seats.get'), await call('settings.get')]),
    supportBundle(station.db, station.watches, data),
    Buffer.concat(cable.carried).toString('latin1'),
  ].join();
  const secrets = [file.identity.key.split('\n')[1], file.seats[0].secretHash, pairing.secret, code];
  expect(secrets.filter((secret) => everything.includes(secret))).toEqual([]);
  expect(JSON.stringify(file)).not.toContain(pairing.secret);

  await call('seats.revoke', { name: OFFICE });
  await call('backups.restore', { path, reason: 'A test' });
  await expect.poll(() => kept.events).toContain('switched');
  expect((await kept.call('session.get')).person).toBeNull();
  await kept.signIn();
  await expect(sitAt(pairing).signIn()).rejects.toThrow('revoked');
  signInDirectly({ station: workspace.station, connection });
  expect((await call('seats.get')).seats).toMatchObject([{ name: 'Kept' }]);
});

test('seats outlast a restart; a station that lost its key says so, and its seats then refuse it', async () => {
  const { data, port, pairing, close } = await openPairedStation();
  const seat = sitAt(pairing);
  await seat.signIn();
  close();
  await seat.becomes('down');
  const again = openStation({ data });
  await seat.becomes('up');
  expect((await seat.call('session.get')).person).toBeNull();
  again.close();

  writeFileSync(join(data, 'amide-seats.json'), '{"identity": {"key": "-----BEGIN');
  const damaged = openStation({ data });
  onTestFinished(damaged.close);
  expect((await damaged.call('station.status')).faults).toEqual([
    expect.stringMatching(/No seat can connect.*damaged/),
  ]);
  await switchSeatsOn(damaged.call, port);
  await seat.becomes('refused');
  expect(seat.link.link.cause).toContain('its certificate is different');
  expect((await damaged.call('station.status')).faults).toEqual([]);
});
