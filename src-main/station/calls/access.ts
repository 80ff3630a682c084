import type { Person } from '../../../src-shared/api/accounts.ts';
import type { Call } from '../../../src-shared/api/call.ts';
import { Refusal } from '../../../src-shared/refusal.ts';
import type { Database } from '../../store/database.ts';
import { hasUsers } from '../../store/users.ts';
import type { StationOptions } from '../options.ts';

export function requireSafe({ safeIn }: Call, { simulated, reviewing }: StationOptions): void {
  if (simulated && !safeIn.includes('simulation')) {
    throw new Refusal('The simulation has no accounts, and cannot use this computer’s folders. Leave it first.');
  }
  if (reviewing && !safeIn.includes('backup')) {
    throw new Refusal('This is a backup under review, so nothing in it can be changed. Close the backup first.');
  }
}

export function requireAccess(db: Database, { access }: Call, person: Person | null): void {
  if (access === 'anyone' || (access === 'manager-if-any' && !hasUsers(db))) return;
  if (!person) throw new Refusal('The station is locked. Sign in first.');
  if (access !== 'operator' && person.role !== 'manager') throw new Refusal('Only a manager can do this.');
}
