import type { Call } from '../../../src-shared/api/call.ts';
import { contract } from '../../../src-shared/api/contract.ts';
import { Refusal } from '../../../src-shared/refusal.ts';
import type { Database } from '../../store/database.ts';
import { hasUsers } from '../../store/users.ts';
import type { StationOptions } from '../options.ts';
import { actorOf, type Caller } from './caller.ts';

export function requireSafe({ safeIn }: Call, { simulated, reviewing }: StationOptions): void {
  if (simulated && !safeIn.includes('simulation')) {
    throw new Refusal('The simulation has no accounts, and cannot use this computer’s folders. Leave it first.');
  }
  if (reviewing && !safeIn.includes('backup')) {
    throw new Refusal('This is a backup under review, so nothing in it can be changed. Close the backup first.');
  }
}

/** Why the caller may not make the call; null if they may. */
function objectionTo(db: Database, { access, openTo }: Call, { person, seat }: Caller): string | null {
  if (seat !== null && !openTo.includes('seat')) return 'This can be done only at the station itself.';
  if (access === 'anyone' || (access === 'manager-if-any' && !hasUsers(db))) return null;
  if (!person) return 'The station is locked. Sign in first.';
  if (person.role === 'viewer') return openTo.includes('viewer') ? null : 'Your account is read-only.';
  return access === 'operator' || person.role === 'manager' ? null : 'Only a manager can do this.';
}

export function allowedCalls(db: Database, caller: Caller): string[] {
  return Object.entries(contract).flatMap(([name, call]) => (objectionTo(db, call, caller) ? [] : name));
}

/** Who the handler is told has called. A barcode must reach the bench while a viewer is signed in, as it does while nobody is. */
export function admit(db: Database, call: Call, caller: Caller): Caller {
  const objection = objectionTo(db, call, caller);
  if (objection) throw new Refusal(objection);
  const isAsNobody = caller.person?.role === 'viewer' && !call.openTo.includes('viewer');
  return isAsNobody ? { ...caller, person: null, userId: null, actor: actorOf(null, caller.seat) } : caller;
}
