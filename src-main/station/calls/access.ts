import { type CallName, contract } from '../../../src-shared/api/contract.ts';
import { Refusal } from '../../../src-shared/refusal.ts';
import { hasUsers } from '../../store/users.ts';
import type { Station } from '../station.ts';

/** Anyone can open the simulated station, so it must not reach this computer's folders, or hold a password. */
const NOT_IN_DEMO =
  /^(accounts\.|folders\.|backups\.(?!get$)|outbox\.configure|host\.choose|session\.(signIn|changePassword))/;
/** Nor must a backup from elsewhere, whose manager is not this station's. */
const NOT_IN_BACKUP = /^(folders\.|backups\.(?!get$|stopReviewing$)|outbox\.configure|host\.choose|demo\.)/;
/** A new computer has no manager yet, and nothing to protect. */
const BEFORE_SET_UP = /^(backups\.(restore|review)|host\.chooseBackup)$/;

export function requireAccess({ db, options, session }: Station, name: CallName): void {
  if (options.simulated && NOT_IN_DEMO.test(name)) {
    throw new Refusal('The simulation has no accounts, and cannot use this computer’s folders. Leave it first.');
  }
  if (options.reviewing && NOT_IN_BACKUP.test(name)) throw new Refusal('Close the backup under review first.');
  const { access } = contract[name];
  if (access === 'anyone' || (BEFORE_SET_UP.test(name) && !hasUsers(db))) return;
  const { person } = session;
  if (!person) throw new Refusal('The station is locked. Sign in first.');
  if (access === 'manager' && person.role !== 'manager') throw new Refusal('Only a manager can do this.');
}
