import type { Signature } from '../../../src-shared/api/signatures.ts';
import { Refusal } from '../../../src-shared/refusal.ts';
import { type SampleRow, updateSample } from '../../store/samples.ts';
import { confirmPassword } from '../accounts/credentials.ts';
import type { Handlers } from '../calls/handler.ts';
import { controlHolds } from '../quality/control-holds.ts';
import { closeSample, reopenForRepeat } from '../samples/close-sample.ts';
import type { Station } from '../station.ts';
import { sign } from './sign.ts';
import { isSigned, nameOf, obstacleTo, requireAsSeen } from './standing.ts';

/** One password signs a whole batch. The simulation has none. */
async function signerOf(station: Station, password: string): Promise<Pick<Signature, 'signer' | 'username'>> {
  const demo = station.options.simulated && station.session.person;
  const { name, username } = demo || (await confirmPassword(station, password));
  return { signer: name, username };
}

/** For good: a sample that closed by being complete would open again if one of its scans were excluded. */
function close(station: Station, { id, closedBy }: SampleRow): void {
  if (closedBy === 'complete') updateSample(station.db, id, { closedBy: 'release' });
  else closeSample(station.db, station.actor, id, 'release');
}

export const decisionHandlers = {
  'review.release': async (station, { samples, password, comment, override }) => {
    const { db } = station;
    const signer = await signerOf(station, password);
    station.change(() => {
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
        close(station, sample);
        sign(station, sample, { ...signer, decision: 'released', comment, controlOverride });
      }
    });
  },

  'review.reject': async (station, { samples, password, reason }) => {
    const signer = await signerOf(station, password);
    station.change(() => {
      for (const standing of requireAsSeen(station.db, samples)) {
        const { sample } = standing;
        if (sample.decision === 'rejected') throw new Refusal(`${nameOf(standing)} is already rejected.`);
        close(station, sample);
        sign(station, sample, { ...signer, decision: 'rejected', comment: reason, controlOverride: null });
      }
    });
  },

  'review.repeat': (station, { samples, reason }) =>
    station.change(() => {
      const { db, actor } = station;
      for (const { sample } of requireAsSeen(db, samples)) {
        // A released result stands until it is amended or withdrawn.
        const decision = sample.decision === 'released' ? 'released' : 'repeat';
        updateSample(db, sample.id, { decision, repeatReason: reason });
        station.audit({ action: 'sample.repeat-asked', subject: `sample ${sample.id}`, reason });
        reopenForRepeat(db, actor, sample.id, reason);
      }
    }),
} satisfies Partial<Handlers>;
