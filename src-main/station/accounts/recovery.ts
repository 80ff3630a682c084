import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from '../../../src-shared/refusal.ts';
import { appendAudit } from '../../store/audit.ts';
import { openDataFolder } from '../../store/data-folder.ts';
import { type Database, DATABASE_FILE } from '../../store/database.ts';
import { findUser, listUsers, updateUser, type UserRow } from '../../store/users.ts';
import type { Handlers } from '../calls/handler.ts';
import { confirmPassword, NO_LOCKOUT } from './credentials.ts';
import { hashPassword, hashRecoveryCode, newRecoveryCode } from './secrets.ts';
import { actorOf } from './session.ts';

const isManager = ({ role, disabled }: UserRow): boolean => role === 'manager' && !disabled;

/** Call it inside a change. */
export function issueRecoveryCode(db: Database, actor: string, userId: number, reason?: string): string {
  const code = newRecoveryCode();
  updateUser(db, userId, { recoveryHash: hashRecoveryCode(code) });
  appendAudit(db, actor, { action: 'user.recovery-code-issued', subject: `user ${userId}`, reason });
  return code;
}

/** The last resort, for whoever can open the data folder while Amide is closed. */
export function issueCodeFromOutside(folder: string, systemAccount: string, username: string): string {
  if (!existsSync(join(folder, DATABASE_FILE))) throw new Refusal(`There is no Amide station in ${folder}.`);
  const data = openDataFolder(folder);
  const { db } = data;
  try {
    const user = findUser(db, username);
    if (!user || !isManager(user)) {
      const managers = listUsers(db).filter(isManager);
      const known = managers.map((manager) => manager.username).join(', ') || 'none yet';
      throw new Refusal(`${username} is not a manager of this station. Its managers: ${known}.`);
    }
    const actor = `Computer account ${systemAccount}`;
    return db.transaction(() => issueRecoveryCode(db, actor, user.id, 'Asked for on the command line.'));
  } finally {
    data.close();
  }
}

export const recoveryHandlers = {
  'accounts.recover': async (station, { username, code, newPassword }) => {
    const { db } = station;
    const passwordHash = await hashPassword(newPassword);
    const user = findUser(db, username);
    if (!user || !isManager(user) || user.recoveryHash !== hashRecoveryCode(code)) {
      if (user) station.change(() => station.audit({ action: 'user.wrong-recovery-code', subject: `user ${user.id}` }));
      throw new Refusal('That is not the recovery code of a manager with this user name.');
    }
    const nextCode = station.change(() => {
      updateUser(db, user.id, { passwordHash, mustChangePassword: 0, recoveredAt: Date.now(), ...NO_LOCKOUT });
      station.audit({ action: 'user.recovered', subject: `user ${user.id}`, after: { username: user.username } });
      return issueRecoveryCode(db, actorOf(user), user.id);
    });
    station.session.begin(user);
    return nextCode;
  },

  'accounts.newRecoveryCode': async (station, { password }) => {
    const { id } = await confirmPassword(station, password);
    return station.change(() => issueRecoveryCode(station.db, station.actor, id));
  },
} satisfies Partial<Handlers>;
