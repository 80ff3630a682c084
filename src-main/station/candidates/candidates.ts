import type { CandidateComparison } from '../../../src-shared/api/candidates.ts';
import {
  type Difference,
  differenceBetween,
  DIFFERENCES,
  valueDifferences,
} from '../../../src-shared/compare-outcomes.ts';
import { startOfDay } from '../../../src-shared/days.ts';
import { identifierKey } from '../../../src-shared/identifiers.ts';
import { Refusal } from '../../../src-shared/refusal.ts';
import { getAssay } from '../../store/assays.ts';
import { appendAudit } from '../../store/audit.ts';
import {
  answeredTests,
  type Candidate,
  countUnanswered,
  findCandidate,
  startCandidate,
  stopCandidate,
} from '../../store/candidates.ts';
import type { Database } from '../../store/database.ts';
import { getModel, trainingPatients } from '../../store/models.ts';
import type { Handlers } from '../calls/handler.ts';
import type { Writer } from '../transactions/writer.ts';
import type { CandidateRunner } from './candidate-runner.ts';
import { instrumentCalled } from '../../store/instruments.ts';

const MOST_LISTED = 500;

function compare(db: Database, { modelId, since, stoppedAt }: Candidate): CandidateComparison {
  const training = new Set(trainingPatients(db, modelId));
  const answered = answeredTests(db, modelId);
  const compared = answered.filter(({ patient }) => !training.has(identifierKey(patient)));
  const differing = compared.flatMap((sample) => {
    const difference = differenceBetween(sample);
    return difference === null ? [] : { ...sample, difference };
  });
  const byKind = DIFFERENCES.map((kind) => differing.filter(({ difference }) => difference === kind));
  return {
    isRunning: stoppedAt === null,
    since,
    stoppedAt,
    compared: compared.length,
    unanswered: countUnanswered(db, modelId),
    trainedOn: answered.length - compared.length,
    counts: Object.fromEntries(DIFFERENCES.map((kind, i) => [kind, byKind[i].length])) as Record<Difference, number>,
    values: valueDifferences(compared),
    differing: byKind.flat().slice(0, MOST_LISTED),
  };
}

/** Also for when its model is approved or retired. Call it inside a change. */
export function endCandidacy(db: Database, actor: string, id: number): void {
  if (stopCandidate(db, id)) appendAudit(db, actor, { action: 'candidate.stopped', subject: `model ${id}` });
}

export const candidateHandlers = (db: Database, writer: Writer, runner: CandidateRunner): Handlers<'candidates.*'> => ({
  'candidates.start': ({ id, days }, { actor }) => {
    writer.change(() => {
      const { state, assayId, transfer, origin } = getModel(db, id);
      if (state !== 'draft') throw new Refusal(`Only a draft can be a candidate, and this model is ${state}.`);
      if (getAssay(db, assayId).modelId === null)
        throw new Refusal('This assay has no approved model to compare it with.');
      const since = days === 0 ? Date.now() : startOfDay(Date.now(), -days);
      const movedTo = transfer && origin ? instrumentCalled(db, origin.instruments[0]) : undefined;
      startCandidate(db, { modelId: id, since, instrumentId: movedTo ?? null });
      appendAudit(db, actor, { action: 'candidate.started', subject: `model ${id}`, after: { since } });
    });
    runner.wake();
  },

  'candidates.stop': ({ id }, { actor }) => writer.change(() => endCandidacy(db, actor, id)),

  'candidates.compare': ({ id }) => {
    const candidate = findCandidate(db, id);
    // Whoever is looking need not wait for the next round of housekeeping.
    runner.wake();
    return candidate ? compare(db, candidate) : null;
  },
});
