import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { LAB, MANAGER, OPERATOR, signInDirectly } from '../../support/accounts.ts';
import { deposits, openBench } from '../../support/bench.ts';
import { amideJson } from '../../support/cli.ts';
import { openStation, takeSeat } from '../../support/station.ts';

const MINUTE = 60_000;

function open(options) {
  const opened = openStation(options);
  onTestFinished(opened.close);
  return opened;
}

const signIn = (call, { username, password }, more) => call('session.signIn', { username, password, ...more });
const actorsOf = ({ db }, action) => db.column('SELECT actor FROM audit WHERE action = ? ORDER BY id', action);

function skip(ms) {
  const now = Date.now();
  vi.spyOn(Date, 'now').mockReturnValue(now + ms);
}
afterEach(() => vi.restoreAllMocks());

test('first run makes one manager, whose lost password is recovered with a code that works once', async () => {
  const { call, station, data, close } = openStation({ signedIn: false });
  await expect(call('accounts.createFirst', { ...MANAGER, password: 'short', lab: LAB })).rejects.toThrow('at least 8');
  const code = await call('accounts.createFirst', { ...MANAGER, lab: LAB });
  expect(await call('lab.get')).toEqual(LAB);
  await call('session.lock');
  await expect(call('accounts.createFirst', { ...OPERATOR, lab: LAB })).rejects.toThrow('already has a manager');

  const recover = (through, offered) =>
    through('accounts.recover', { username: 'MIRA', code: offered, newPassword: 'a new password' });
  await recover(call, code.toLowerCase());
  expect((await call('accounts.list')).accounts).toMatchObject([{ role: 'manager', recoveredAt: expect.any(Number) }]);
  expect(actorsOf(station, 'user.recovered')).toHaveLength(1);
  await expect(recover(call, code)).rejects.toThrow('not the recovery code');
  close();
  const stored = readFileSync(join(data, 'amide.sqlite'), 'latin1');
  for (const secret of [MANAGER.password, 'a new password', code]) expect(stored).not.toContain(secret);

  const issued = await amideJson('recovery-code', 'mira', '--data', data);
  const again = open({ data, signedIn: false });
  await recover(again.call, issued.code);
  expect(actorsOf(again.station, 'user.recovery-code-issued')[2]).toMatch(/^Computer account /);
});

test('five wrong passwords lock an account out for ten minutes, even if they come at once', async () => {
  const { call } = open();
  const guesses = Array.from({ length: 5 }, (_, i) => signIn(call, { ...MANAGER, password: `guess ${i}` }));
  await Promise.allSettled(guesses);
  expect((await call('session.get')).person).toBeNull();
  await expect(signIn(call, MANAGER)).rejects.toThrow('Try again in 10 min');
  skip(10 * MINUTE);
  expect(await signIn(call, MANAGER)).toBe('signed-in');
});

test('a password that a manager chose must be replaced, and a disabled account keeps its name', async () => {
  const { call, station, connection } = open();
  await call('accounts.add', { ...OPERATOR, role: 'operator' });
  await call('session.lock');
  expect(await signIn(call, OPERATOR)).toBe('needs-new-password');
  expect((await call('session.get')).person).toBeNull();
  await signIn(call, OPERATOR, { newPassword: 'only I know it' });
  expect((await call('session.get')).person).toMatchObject({ name: OPERATOR.name, role: 'operator' });

  signInDirectly({ station, connection });
  const [me, operator] = (await call('accounts.list')).accounts;
  const disable = ({ id, name, role }) => call('accounts.update', { id, name, role, disabled: true });
  await expect(disable(me)).rejects.toThrow('Another manager');
  await disable(operator);
  await expect(signIn(call, { ...OPERATOR, password: 'only I know it' })).rejects.toThrow('disabled');
  await expect(call('accounts.add', { ...OPERATOR, username: 'OTTO', role: 'operator' })).rejects.toThrow('is taken');
});

test('a person puts off the idle lock, and polling does not', async () => {
  const { call } = open();
  skip(14 * MINUTE);
  await call('session.touch');
  skip(14 * MINUTE);
  await call('settings.get');
  skip(2 * MINUTE);
  await expect(call('settings.get')).rejects.toThrow('locked');
});

test('while locked, intake and barcodes go on, and no patient is named', async () => {
  const bench = await openBench();
  await bench.call('settings.save', { station: { idFormat: 'P#' } });
  await bench.place('P1');
  await bench.call('session.lock');
  await bench.place('P2');
  await bench.drop({ 'one.csv': deposits(1)[0] });
  const shown = await bench.call('bench.list');
  expect(shown).toMatchObject([{ label: null, instruction: { text: expect.stringContaining('replicate 2') } }]);
  await expect(bench.place('P2', 'new')).rejects.toThrow('Sign in');
  await expect(bench.place('X9')).rejects.toThrow(/^refused: That barcode was not accepted/);
  await bench.drop({ 'two.csv': deposits(2)[0] });

  signInDirectly(bench);
  expect(await bench.outline()).toEqual([['P2', 'waiting', 1]]);
  expect(await bench.problems()).toEqual([['two.csv', 'unassigned']]);
  expect(actorsOf(bench.station, 'bench.placed')).toEqual(['Mira Okafor (mira)', 'Nobody signed in']);
});

test('work that waits its turn is recorded under whoever asked for it', async () => {
  const { call, station, connection } = open();
  const bytes = new TextEncoder().encode('patient\nP1\n');
  const asked = [call('settings.save', { station: {} }), call('worklist.import', { bytes })];
  signInDirectly({ station, connection }, { ...MANAGER, username: 'noor', name: 'Noor Haddad' });
  asked.push(call('settings.save', { station: {} }), call('session.lock'));
  await Promise.all(asked);
  expect(actorsOf(station, 'settings.saved')).toEqual(['Mira Okafor (mira)', 'Noor Haddad (noor)']);
  expect(actorsOf(station, 'worklist.imported')).toEqual(['Mira Okafor (mira)']);
});

test('each seat has its own session, and what it does is recorded under its own person', async () => {
  const bench = await openBench();
  const desk = takeSeat(bench.workspace);
  await bench.place('P1');
  await expect(desk.call('settings.get')).rejects.toThrow('locked');
  expect(await desk.call('bench.list')).toMatchObject([{ label: null }]);

  signInDirectly(desk, OPERATOR);
  await expect(desk.call('review.list')).rejects.toThrow('Only a manager');
  const bytes = new TextEncoder().encode('patient\nP1\n');
  await Promise.all([desk.call('worklist.import', { bytes }), bench.call('settings.save', { station: {} })]);
  expect(actorsOf(bench.station, 'worklist.imported')).toEqual(['Otto Lind (otto)']);
  expect(actorsOf(bench.station, 'settings.saved')).toEqual(['Mira Okafor (mira)']);

  skip(14 * MINUTE);
  await desk.call('session.touch');
  skip(2 * MINUTE);
  expect(await bench.call('session.get')).toMatchObject({ person: null, lastUsername: 'mira' });
  expect(await desk.call('session.get')).toMatchObject({ person: { username: 'otto' } });
});

test.for([
  ['is disabled', (call, { id, name, role }) => call('accounts.update', { id, name, role, disabled: true })],
  ['has its password reset', (call, { id }) => call('accounts.resetPassword', { id, password: 'chosen for them' })],
  [
    'is locked out',
    (call) => Promise.allSettled([...'abcde'].map((password) => signIn(call, { ...OPERATOR, password }))),
  ],
])('an account that %s is locked at its own seat, and no other', async ([, act]) => {
  const { call, workspace } = open();
  const desk = takeSeat(workspace);
  signInDirectly(desk, OPERATOR);
  await act(call, (await call('accounts.list')).accounts[1]);
  expect((await desk.call('session.get')).person).toBeNull();
  expect((await call('session.get')).person).toMatchObject({ username: 'mira' });
});
