import { Refusal } from '../../../src-shared/refusal.ts';
import { appendAudit } from '../../store/audit.ts';
import type { Database } from '../../store/database.ts';
import { type SampleRow, updateSample } from '../../store/samples.ts';
import type { Credentials } from '../accounts/credentials.ts';
import type { Handlers } from '../calls/handler.ts';
import type { Outbox } from '../outbox/outbox.ts';
import { controlHolds } from '../quality/control-holds.ts';
import { closeSample, reopenForRepeat } from '../samples/close-sample.ts';
import type { Writer } from '../transactions/writer.ts';
import { sign } from './sign.ts';
import { isSigned, nameOf, obstacleTo, requireAsSeen } from './standing.ts';

/** For good: a sample that closed by being complete would open again if one of its scans were excluded. */
function close(db: Database, actor: string, { id, closedBy }: SampleRow): void {
  if (closedBy === 'complete') updateSample(db, id, { closedBy: 'release' });
  else closeSample(db, actor, id, 'release');
}

export const decisionHandlers = (
  db: Database,
  writer: Writer,
  credentials: Credentials,
  outbox: Outbox,
): Handlers<'review.release' | 'review.reject' | 'review.repeat'> => ({
  'review.release': async ({ samples, password, comment, override }, caller) => {
    const signer = await credentials.confirmSigner(caller, password);
    writer.change(() => {
      const holdsOf = controlHolds(db);
      const overridden = new Set(override?.holds);
      for (const standing of requireAsSeen(db, samples)) {
        const { sample } = standing;
        const refuse = (cause: string): Refusal => new Refusal(`${nameOf(standing)} cannot be released. ${cause}`);
        const obstacle = isSigned(sample) ? `It is already ${sample.reviewState}.` : obstacleTo(db, standing);
        if (obstacle) throw refuse(obstacle);
        if (sample.signatureId !== null && !comment) throw refuse('It amends a signed report, so say what changed.');
        const holds = holdsOf(sample);
        // An override covers what the manager was shown, and not a control that has failed since.
        const unanswered = holds.find((hold) => !overridden.has(hold));
        if (unanswered) throw refuse(`${unanswered} Releasing it needs an override, with a reason.`);
        const controlOverride = holds.length > 0 ? `${holds.join(' ')} Released because: ${override?.reason}` : null;
        close(db, caller.actor, sample);
        sign(db, caller.actor, sample, { ...signer, decision: 'released', comment, controlOverride });
      }
    });
    outbox.wake();
  },

  'review.reject': async ({ samples, password, reason }, caller) => {
    const signer = await credentials.confirmSigner(caller, password);
    writer.change(() => {
      for (const standing of requireAsSeen(db, samples)) {
        const { sample } = standing;
        if (sample.decision === 'rejected') throw new Refusal(`${nameOf(standing)} is already rejected.`);
        close(db, caller.actor, sample);
        sign(db, caller.actor, sample, { ...signer, decision: 'rejected', comment: reason, controlOverride: null });
      }
    });
    outbox.wake();
  },

  'review.repeat': ({ samples, reason }, { actor }) =>
    writer.change(() => {
      for (const { sample } of requireAsSeen(db, samples)) {
        // A released result stands until it is amended or withdrawn.
        const decision = sample.decision === 'released' ? 'released' : 'repeat';
        updateSample(db, sample.id, { decision, repeatReason: reason });
        appendAudit(db, actor, { action: 'sample.repeat-asked', subject: `sample ${sample.id}`, reason });
        reopenForRepeat(db, actor, sample.id, reason);
      }
    }),
});
