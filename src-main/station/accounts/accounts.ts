import type { Account, Person } from '../../../src-shared/api/accounts.ts';
import type { Lab } from '../../../src-shared/api/lab.ts';
import { Refusal } from '../../../src-shared/refusal.ts';
import type { Flag } from '../../store/database.ts';
import { labDetails, writeSettings } from '../../store/settings.ts';
import {
  findUser,
  getUser,
  hasUsers,
  insertUser,
  listUsers,
  lockSettings,
  updateUser,
  type UserRow,
} from '../../store/users.ts';
import type { Handlers } from '../calls/handler.ts';
import type { Station } from '../station.ts';
import { NO_LOCKOUT } from './credentials.ts';
import { issueRecoveryCode } from './recovery.ts';
import { hashPassword } from './secrets.ts';
import { actorOf } from './session.ts';

function toAccount({ id, username, name, role, disabled, lockedUntil, recoveredAt }: UserRow): Account {
  return { id, username, name, role, disabled: disabled === 1, lockedOut: lockedUntil > Date.now(), recoveredAt };
}

function addUser(station: Station, person: Person, passwordHash: string, mustChangePassword: Flag): UserRow {
  if (findUser(station.db, person.username)) {
    throw new Refusal(`${person.username} is taken. A user name is never given to a second person.`);
  }
  const user = insertUser(station.db, { ...person, passwordHash, mustChangePassword });
  station.audit({ action: 'user.added', subject: `user ${user.id}`, after: person });
  return user;
}

function saveLab(station: Station, lab: Lab): void {
  if (!lab.name) throw new Refusal('Give the laboratory’s name. It heads every report.');
  station.audit({ action: 'lab.saved', subject: 'lab', before: labDetails(station.db), after: lab });
  writeSettings(station.db, 'lab', lab);
}

export const accountHandlers = {
  'accounts.createFirst': async (station, { password, lab, ...person }) => {
    const passwordHash = await hashPassword(password);
    const [user, code] = station.change(() => {
      if (hasUsers(station.db)) throw new Refusal('This station already has a manager. Sign in.');
      const manager = addUser(station, { ...person, role: 'manager' }, passwordHash, 0);
      saveLab(station, lab);
      return [manager, issueRecoveryCode(station.db, actorOf(manager), manager.id)] as const;
    });
    station.session.begin(user);
    return code;
  },

  'accounts.list': ({ db }) => ({ accounts: listUsers(db).map(toAccount), lock: lockSettings(db) }),

  'accounts.add': async (station, { password, ...person }) => {
    const passwordHash = await hashPassword(password);
    station.change(() => addUser(station, person, passwordHash, 1));
  },

  'accounts.update': (station, { id, ...after }) =>
    station.change(() => {
      const { name, role, disabled } = toAccount(getUser(station.db, id));
      // This also means that a station always keeps one manager.
      if (id === station.session.user?.id && (after.disabled || after.role !== role)) {
        throw new Refusal('Another manager must change your own role, or disable your account.');
      }
      updateUser(station.db, id, { ...after, disabled: after.disabled ? 1 : 0 });
      station.audit({ action: 'user.changed', subject: `user ${id}`, before: { name, role, disabled }, after });
    }),

  'accounts.resetPassword': async (station, { id, password }) => {
    const { username } = getUser(station.db, id);
    if (id === station.session.user?.id) throw new Refusal('To change your own password, give the present one.');
    const passwordHash = await hashPassword(password);
    station.change(() => {
      updateUser(station.db, id, { passwordHash, mustChangePassword: 1, ...NO_LOCKOUT });
      station.audit({ action: 'user.password-reset', subject: `user ${id}`, after: { username } });
    });
  },

  'accounts.saveLock': (station, { lock }) => {
    station.change(() => {
      station.audit({ action: 'lock.saved', subject: 'station', before: lockSettings(station.db), after: lock });
      writeSettings(station.db, 'lock', lock);
    });
    station.session.touch();
  },

  'lab.get': ({ db }) => labDetails(db),

  'lab.save': (station, { lab }) => station.change(() => saveLab(station, lab)),
} satisfies Partial<Handlers>;
