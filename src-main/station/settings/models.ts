import type { ParsedInput } from '../../../src-shared/api/contract.ts';
import type { ModelFacts } from '../../../src-shared/api/models.ts';
import { Refusal } from '../../../src-shared/refusal.ts';
import { getAssay, getProtocol, updateAssay } from '../../store/assays.ts';
import { appendAudit } from '../../store/audit.ts';
import type { Database } from '../../store/database.ts';
import { markTestsOutdated } from '../../store/jobs.ts';
import {
  findModelByText,
  getModel,
  insertDraftModel,
  insertModelEvent,
  type ModelRecord,
  releaseInvalidSamples,
  replaceModelFile,
  setModelState,
  type StoredModel,
} from '../../store/models.ts';
import { markWaitingSamplesChanged } from '../../store/samples.ts';
import { modelCardOf, summariseModel } from '../assays/model-card.ts';
import type { Handlers } from '../calls/handler.ts';
import { COMMAND_LINE, contextOf, whyModelCannotRun } from '../screening/model-fitness.ts';
import type { Station } from '../station.ts';

/** Adds a model as a draft, unless the assay already has that very file. Call it inside a change. */
export function addModel(station: Station, assayId: number, record: ModelRecord, actor = station.actor): number {
  const { db } = station;
  const known = findModelByText(db, getAssay(db, assayId).id, record.text);
  if (known !== undefined) return known;
  const id = insertDraftModel(db, assayId, record);
  appendAudit(db, actor, { action: 'model.added', subject: `model ${id}`, after: getModel(db, id) });
  return id;
}

function checkAssayCanRun(db: Database, assayId: number, model: ModelFacts): void {
  const obstacle = whyModelCannotRun(model, getProtocol(db, getAssay(db, assayId).protocolId));
  if (obstacle) throw new Refusal(obstacle);
}

function draftModel(db: Database, id: number): StoredModel {
  const model = getModel(db, id);
  if (model.state !== 'draft') throw new Refusal(`This model is already ${model.state}, and cannot be changed.`);
  return model;
}

function verifyModel(station: Station, { id, verification }: ParsedInput<'models.verify'>): void {
  const { db, actor } = station;
  const { assayId, state } = getModel(db, id);
  if (state === 'retired') throw new Refusal('This model is retired.');
  const protocol = getProtocol(db, getAssay(db, assayId).protocolId);
  for (const instrument of verification.instruments) {
    const context = contextOf(protocol, instrument);
    insertModelEvent(db, id, { event: 'verified', actor, note: verification.note, context });
    station.audit({ action: 'model.verified', subject: `model ${id}`, after: context, reason: verification.note });
  }
  markWaitingSamplesChanged(db, assayId);
}

function retireModel(station: Station, id: number, reason: string): void {
  const { db, actor } = station;
  const { assayId, state } = getModel(db, id);
  if (state === 'retired') throw new Refusal('This model is already retired.');
  setModelState(db, id, 'retired');
  if (getAssay(db, assayId).modelId === id) updateAssay(db, assayId, { modelId: null });
  insertModelEvent(db, id, { event: 'retired', actor, note: reason, context: null });
  station.audit({ action: 'model.retired', subject: `model ${id}`, before: { state }, reason });
}

/** Only samples with no result yet follow the change, and those that are repeated because they were invalid. */
function followNewModel(db: Database, assayId: number, retiredId: number | null): void {
  markWaitingSamplesChanged(db, assayId);
  if (retiredId !== null) releaseInvalidSamples(db, retiredId);
}

export function approveModel(station: Station, { id, override, verification }: ParsedInput<'models.approve'>): void {
  const { db, actor } = station;
  station.change(() => {
    const model = draftModel(db, id);
    const { assayId, version, objections, sha256 } = model;
    checkAssayCanRun(db, assayId, model);
    if (objections.length > 0 && !override) {
      throw new Refusal(`Approving this model needs a recorded reason. ${objections.join(' ')}`);
    }
    const { modelId: previousId } = getAssay(db, assayId);
    const retiredId = previousId === id ? null : previousId;
    if (retiredId !== null) retireModel(station, retiredId, `Replaced by version ${version}.`);
    if (verification) verifyModel(station, { id, verification });
    setModelState(db, id, 'approved');
    updateAssay(db, assayId, { modelId: id });
    insertModelEvent(db, id, { event: 'approved', actor, note: override ?? null, context: null });
    followNewModel(db, assayId, retiredId);
    station.audit({
      action: 'model.approved',
      subject: `model ${id}`,
      before: { modelId: retiredId },
      after: { modelId: id, sha256, objections },
      reason: override,
    });
  });
  station.screening.warmUp();
}

export const modelHandlers = {
  'models.load': async (station, { assayId, bytes }) => {
    const { db, training } = station;
    const record = await training.use((calls) => calls.readModel(bytes));
    checkAssayCanRun(db, assayId, record.facts);
    const id = station.change(() => addModel(station, assayId, record));
    return summariseModel(db, getModel(db, id));
  },

  'models.card': ({ db }, { id }) => modelCardOf(db, id),

  'models.setTargets': async (station, { id, targets }) => {
    const { db, training } = station;
    if (getAssay(db, draftModel(db, id).assayId).name === COMMAND_LINE) {
      throw new Refusal('This model has given results on the command line, so it cannot be changed.');
    }
    const record = await training.use((calls) => calls.retarget(id, targets));
    station.change(() => {
      const { origin, sha256 } = draftModel(db, id);
      replaceModelFile(db, id, { ...record, facts: { ...record.facts, origin } });
      markTestsOutdated(db, id);
      const after = { ...getModel(db, id), targets };
      station.audit({ action: 'model.retargeted', subject: `model ${id}`, before: { sha256 }, after });
    });
  },

  'models.approve': approveModel,

  'models.verify': (station, input) => station.change(() => verifyModel(station, input)),

  'models.retire': (station, { id, reason }) =>
    station.change(() => {
      retireModel(station, id, reason);
      followNewModel(station.db, getModel(station.db, id).assayId, id);
    }),
} satisfies Partial<Handlers>;
