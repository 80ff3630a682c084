import { Refusal } from '../../../src-shared/refusal.ts';
import { hasUsers, updateUser, type UserRow } from '../../store/users.ts';
import { appendAudit } from '../../store/audit.ts';
import type { Handlers } from '../calls/handler.ts';
import type { Station } from '../station.ts';
import { authenticate, confirmPassword } from './credentials.ts';
import { hashPassword } from './secrets.ts';
import { actorOf } from './session.ts';

async function replacePassword(station: Station, user: UserRow, password: string, newPassword: string): Promise<void> {
  if (newPassword === password) throw new Refusal('The new password must differ from the old one.');
  const passwordHash = await hashPassword(newPassword);
  station.change(() => {
    updateUser(station.db, user.id, { passwordHash, mustChangePassword: 0 });
    appendAudit(station.db, actorOf(user), { action: 'user.password-changed', subject: `user ${user.id}` });
  });
}

export const signInHandlers = {
  'session.get': ({ db, session, options }) => ({
    hasAccounts: options.simulated === true || hasUsers(db),
    person: session.person,
    lastUsername: session.lastUsername,
  }),

  'session.signIn': async (station, { username, password, newPassword }) => {
    const user = await authenticate(station, username, password);
    if (user.mustChangePassword && !station.db.isReadOnly) {
      if (newPassword === undefined) return 'needs-new-password';
      await replacePassword(station, user, password, newPassword);
    }
    station.session.begin(user);
    return 'signed-in';
  },

  'session.lock': ({ session }) => session.lock(),

  'session.touch': ({ session }) => session.touch(),

  'session.changePassword': async (station, { password, newPassword }) =>
    replacePassword(station, await confirmPassword(station, password), password, newPassword),
} satisfies Partial<Handlers>;
