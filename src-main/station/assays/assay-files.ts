import type { ModelDossier } from '../../analysis/workbench/assay-file.ts';
import { findAssayByName, getAssay, getProtocol, quantityOfAssay, updateAssay } from '../../store/assays.ts';
import { appendAudit } from '../../store/audit.ts';
import type { Database } from '../../store/database.ts';
import {
  getModel,
  insertModelEvent,
  listModels,
  modelEvents,
  type ModelRecord,
  setModelState,
  type StoredModel,
} from '../../store/models.ts';
import type { Handlers } from '../calls/handler.ts';
import { whyModelCannotRun } from '../screening/model-fitness.ts';
import { saveAssayQuantity } from '../settings/assay-quantity.ts';
import { addAssay } from '../settings/settings.ts';
import type { Writer } from '../transactions/writer.ts';
import { addModel } from './add-model.ts';
import { provenanceOf } from './model-card.ts';
import { summariseModel } from './model-summary.ts';
import type { Training } from './training.ts';

/** An import never changes an assay that is already here. */
function unusedName(db: Database, wanted: string): string {
  let name = wanted;
  for (let copy = 2; findAssayByName(db, name); copy++) name = `${wanted} (${copy})`;
  return name;
}

const ELSEWHERE = ' (on another station)';

/** A verification holds only where it was made, so it travels as a remark with no context. Nor does an approval for one instrument. */
function dossierOf(db: Database, model: StoredModel): ModelDossier & { id: number } {
  const { id, version, assayId } = model;
  const history = modelEvents(db, id).flatMap(({ event, context, note, ...rest }) =>
    event === 'retired' ? [] : { ...rest, event, note: context ? `On ${context.instrument}: ${note}` : note },
  );
  return {
    id,
    version,
    isApproved: getAssay(db, assayId).modelId === id,
    history,
    provenance: provenanceOf(db, model),
  };
}

/** An approval is kept unless something stands against it. The model still gives no call until it is verified here. */
function importModel(
  db: Database,
  actor: string,
  assayId: number,
  model: ModelDossier & { record: ModelRecord },
): void {
  const { record, version, provenance, history } = model;
  const id = addModel(db, actor, assayId, { ...record, facts: { ...record.facts, imported: provenance } }, version);
  for (const event of history) {
    insertModelEvent(db, id, { ...event, actor: event.actor.replace(ELSEWHERE, '') + ELSEWHERE });
  }
  const approval = history.findLast(({ event }) => event === 'approved');
  if (!model.isApproved || !approval) return;
  const { sha256, objections, openObjections } = summariseModel(db, { ...getModel(db, id), state: 'approved' });
  const protocol = getProtocol(db, getAssay(db, assayId).protocolId);
  if (openObjections.length > 0 || whyModelCannotRun(record.facts, protocol, quantityOfAssay(db, assayId))) return;
  setModelState(db, id, 'approved');
  updateAssay(db, assayId, { modelId: id });
  appendAudit(db, actor, {
    action: 'model.approved',
    subject: `model ${id}`,
    after: { modelId: id, sha256, objections },
    reason: `Imported with its approval by ${approval.actor}.`,
  });
}

export const assayFileHandlers = (
  db: Database,
  writer: Writer,
  training: Training,
  isSimulation: boolean,
): Handlers<'assays.export' | 'assays.import'> => ({
  'assays.export': async ({ id }, { actor }) => {
    const { name, protocolId } = getAssay(db, id);
    const models = listModels(db, id).filter(({ state }) => state !== 'retired');
    const entries = models.map((model) => dossierOf(db, model)).reverse();
    const modelIds = entries.map((entry) => entry.id);
    const assay = { name, protocol: getProtocol(db, protocolId), quantity: quantityOfAssay(db, id) };
    const bytes = await training.use((calls) => calls.writeAssayFile(assay, entries));
    writer.change(() =>
      appendAudit(db, actor, { action: 'assay.exported', subject: `assay ${id}`, after: { modelIds } }),
    );
    return bytes;
  },

  'assays.import': async ({ bytes }, { actor }) => {
    const { name, protocol, quantity, models } = await training.use((calls) => calls.readAssayFile(bytes));
    return writer.change(() => {
      const id = addAssay(db, isSimulation, actor, unusedName(db, name), protocol);
      saveAssayQuantity(db, actor, id, quantity);
      for (const model of models) importModel(db, actor, id, model);
      return id;
    });
  },
});
