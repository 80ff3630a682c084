import { z } from 'zod';
import { call, id, named, shortText } from './call.ts';
import { SHORTEST_PASSWORD } from './counts.ts';
import { type Lab, labSchema } from './lab.ts';

/** A viewer may make only the calls that are declared open to one. */
const role = z.enum(['operator', 'manager', 'viewer']);
export type Role = z.infer<typeof role>;

export const password = z.string().max(200);
const newPassword = password.min(SHORTEST_PASSWORD, `A password needs at least ${SHORTEST_PASSWORD} characters.`);

export const lockSettingsSchema = z.strictObject({ idleMinutes: z.number().min(1).max(240).default(15) });
export type LockSettings = z.infer<typeof lockSettingsSchema>;

export interface Person {
  username: string;
  name: string;
  role: Role;
}

export interface Account extends Person {
  id: number;
  disabled: boolean;
  lockedOut: boolean;
  /** When its password was last replaced without the old one or a manager. */
  recoveredAt: number | null;
}

export interface SessionView {
  /** False until the first manager exists. */
  hasAccounts: boolean;
  /** Null while the station is locked. */
  person: Person | null;
  /** Whom the station was locked on, so that they need only type their password. */
  lastUsername: string;
  /** The calls that this person may make here, so that the window offers no others. */
  allowed: string[];
}

export const accountCalls = {
  'session.get': call('anyone', {}).safeIn('simulation', 'backup').openTo('seat', 'viewer').returns<SessionView>(),
  /** A password that a manager chose opens nothing until it has been replaced through `newPassword`. */
  'session.signIn': call('anyone', { username: shortText, password, newPassword: newPassword.optional() })
    .safeIn('backup')
    .openTo('seat', 'viewer')
    .returns<'signed-in' | 'needs-new-password'>(),
  'session.lock': call('anyone', {}).safeIn('simulation', 'backup').openTo('seat', 'viewer').returns(),
  /** Someone has used the keyboard or the pointer. No other call puts off the idle lock. */
  'session.touch': call('operator', {}).safeIn('simulation', 'backup').openTo('seat', 'viewer').returns(),
  'session.changePassword': call('operator', { password, newPassword }).openTo('seat', 'viewer').returns(),
  /** Only while there is no account. Answers the manager's recovery code, which is not shown again. */
  'accounts.createFirst': call('anyone', {
    username: shortText,
    name: shortText,
    password: newPassword,
    lab: labSchema,
  }).returns<string>(),
  /** Uses up a manager's recovery code and signs them in. Answers their next code. */
  'accounts.recover': call('anyone', { username: shortText, code: shortText, newPassword }).returns<string>(),
  /** For the manager who is signed in. Their earlier code stops working. */
  'accounts.newRecoveryCode': call('manager', { password }).returns<string>(),
  'accounts.list': call('manager', {}).safeIn('backup').returns<{ accounts: Account[]; lock: LockSettings }>(),
  'accounts.add': call('manager', { username: shortText, name: shortText, role, password: newPassword }).returns(),
  'accounts.update': call('manager', { id, name: shortText, role, disabled: z.boolean() })
    .changes(({ id }) => named('user', [id]))
    .returns(),
  /** Someone else's. It also ends a lockout. */
  'accounts.resetPassword': call('manager', { id, password: newPassword }).returns(),
  'accounts.saveLock': call('manager', { lock: lockSettingsSchema })
    .changes(() => ['station'])
    .returns(),
  'lab.get': call('operator', {}).safeIn('simulation', 'backup').openTo('seat', 'viewer').returns<Lab>(),
  'lab.save': call('manager', { lab: labSchema })
    .safeIn('simulation')
    .changes(() => ['lab'])
    .returns(),
};
