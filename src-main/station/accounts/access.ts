import { type CallName, contract } from '../../../src-shared/api/contract.ts';
import { Refusal } from '../../../src-shared/refusal.ts';
import type { Station } from '../station.ts';

/** Anyone can open the simulated station, so it must not reach this computer's folders, or hold a password. */
const NOT_IN_DEMO =
  /^(accounts\.|folders\.|backups\.(?!get$)|outbox\.configure|host\.chooseFolder|session\.(signIn|changePassword))/;

export function requireAccess({ options, session }: Station, name: CallName): void {
  if (options.simulated && NOT_IN_DEMO.test(name)) {
    throw new Refusal('The simulation has no accounts, and cannot use this computer’s folders. Leave it first.');
  }
  const { access } = contract[name];
  if (access === 'anyone') return;
  const { person } = session;
  if (!person) throw new Refusal('The station is locked. Sign in first.');
  if (access === 'manager' && person.role !== 'manager') throw new Refusal('Only a manager can do this.');
}
