import { scryptSync } from 'node:crypto';
import { appendAudit, STATION_ACTOR } from '../../src-main/store/audit.ts';
import { findUser, insertUser } from '../../src-main/store/users.ts';

export const MANAGER = { username: 'mira', name: 'Mira Okafor', password: 'correct horse battery' };
export const OPERATOR = { username: 'otto', name: 'Otto Lind', password: 'staple gun paperclip' };
export const VIEWER = { username: 'vera', name: 'Vera Stahl', password: 'median of medians' };
export const LAB = { name: 'Riverside Laboratory', address: '1 Mill Lane\nRiverside', contact: '01632 960000' };

/** Adds the account if it is new, with a hash that is cheap to check, and signs it in at this seat. */
export function signInDirectly({ station, connection }, { password, ...person } = MANAGER) {
  const passwordHash = `scrypt$2$8$1$salt$${scryptSync(password, 'salt', 32, { N: 2 }).toString('hex')}`;
  const role = { [OPERATOR.username]: 'operator', [VIEWER.username]: 'viewer' }[person.username] ?? 'manager';
  const { db } = station;
  if (!findUser(db, person.username)) {
    const { id } = insertUser(db, { ...person, role, passwordHash, mustChangePassword: 0 });
    appendAudit(db, STATION_ACTOR, { action: 'user.added', subject: `user ${id}`, after: { ...person, role } });
  }
  station.sessions.of(connection).begin(findUser(db, person.username));
}

/** Through the window's own calls: creates the manager on a new station, and otherwise signs in. */
export async function signIn(call) {
  const { username, password } = MANAGER;
  if ((await call('session.get')).hasAccounts) await call('session.signIn', { username, password });
  else await call('accounts.createFirst', { ...MANAGER, lab: LAB });
}
