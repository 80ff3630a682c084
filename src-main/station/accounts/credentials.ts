import { Refusal } from '../../../src-shared/refusal.ts';
import { findUser, getUser, updateUser, type UserRow } from '../../store/users.ts';
import type { Station } from '../station.ts';
import { hashPassword, isPassword } from './secrets.ts';

const MOST_FAILURES = 5;
const LOCKOUT_MS = 10 * 60_000;

export const NO_LOCKOUT = { failures: 0, lockedUntil: 0 };

function countFailure(station: Station, user: UserRow): void {
  const locksOut = user.failures + 1 >= MOST_FAILURES;
  station.change(() => {
    const changes = locksOut ? { failures: 0, lockedUntil: Date.now() + LOCKOUT_MS } : { failures: user.failures + 1 };
    updateUser(station.db, user.id, changes);
    station.audit({ action: locksOut ? 'user.locked-out' : 'user.wrong-password', subject: `user ${user.id}` });
  });
  if (locksOut && station.session.user?.id === user.id) station.session.lock('Too many wrong passwords.');
}

function refuseIfLockedOut({ lockedUntil }: UserRow): void {
  const minutes = Math.ceil((lockedUntil - Date.now()) / 60_000);
  if (minutes > 0) {
    throw new Refusal(`Too many wrong passwords. Try again in ${minutes} min, or ask a manager to reset the password.`);
  }
}

/** Every password is checked here, so that every wrong one counts towards the lockout. */
export async function authenticate(station: Station, username: string, password: string): Promise<UserRow> {
  const { db } = station;
  const wrong = new Refusal('The user name or the password is wrong.');
  const known = findUser(db, username);
  if (!known) {
    // As slow as a real check. The name is not recorded, since it may be a password in the wrong field.
    await hashPassword(password);
    throw wrong;
  }
  const isRight = await isPassword(password, known.passwordHash);
  // Other attempts may have ended meanwhile.
  const user = getUser(db, known.id);
  refuseIfLockedOut(user);
  if (!isRight) {
    if (!db.isReadOnly) countFailure(station, user);
    refuseIfLockedOut(getUser(db, user.id));
    throw wrong;
  }
  if (user.disabled) throw new Refusal('This account is disabled.');
  if (user.failures > 0 && !db.isReadOnly) station.change(() => updateUser(db, user.id, NO_LOCKOUT));
  return user;
}

/** The person who is signed in shows again that it is they. */
export function confirmPassword(station: Station, password: string): Promise<UserRow> {
  return authenticate(station, station.session.user?.username ?? '', password);
}
