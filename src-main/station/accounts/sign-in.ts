import { Refusal } from '../../../src-shared/refusal.ts';
import { appendAudit } from '../../store/audit.ts';
import type { Database } from '../../store/database.ts';
import { hasUsers, updateUser, type UserRow } from '../../store/users.ts';
import { allowedCalls } from '../calls/access.ts';
import { actorOf } from '../calls/caller.ts';
import type { Handlers } from '../calls/handler.ts';
import type { Writer } from '../transactions/writer.ts';
import type { Credentials } from './credentials.ts';
import { hashPassword } from './secrets.ts';

async function replacePassword(
  db: Database,
  writer: Writer,
  user: UserRow,
  seat: string | null,
  password: string,
  newPassword: string,
): Promise<void> {
  if (newPassword === password) throw new Refusal('The new password must differ from the old one.');
  const passwordHash = await hashPassword(newPassword);
  writer.change(() => {
    updateUser(db, user.id, { passwordHash, mustChangePassword: 0 });
    appendAudit(db, actorOf(user, seat), { action: 'user.password-changed', subject: `user ${user.id}` });
  });
}

export const signInHandlers = (
  db: Database,
  writer: Writer,
  credentials: Credentials,
  isSimulation: boolean,
): Handlers<'session.*'> => ({
  'session.get': (_, caller) => ({
    hasAccounts: isSimulation || hasUsers(db),
    person: caller.person,
    lastUsername: caller.session.lastUsername,
    allowed: allowedCalls(db, caller),
  }),

  'session.signIn': async ({ username, password, newPassword }, { actor, seat, session }) => {
    const user = await credentials.authenticate(actor, username, password);
    if (user.mustChangePassword && !db.isReadOnly) {
      if (newPassword === undefined) return 'needs-new-password';
      await replacePassword(db, writer, user, seat, password, newPassword);
    }
    session.begin(user);
    return 'signed-in';
  },

  'session.lock': (_, { session }) => session.lock(),

  'session.touch': (_, { session }) => session.touch(),

  'session.changePassword': async ({ password, newPassword }, caller) =>
    replacePassword(db, writer, await credentials.confirm(caller, password), caller.seat, password, newPassword),
});
