import { type Model, parseModel } from '../../../src-shared/learn/model.ts';
import { overrideReasons } from '../../../src-shared/learn/validation/report.ts';
import { Refusal } from '../../../src-shared/refusal.ts';
import { getAssay, updateAssay } from '../../store/assays.ts';
import { findModelByText, getModel, insertDraftModel, type ModelFacts, setModelState } from '../../store/models.ts';
import { markWaitingSamplesChanged } from '../../store/samples.ts';
import type { Handlers } from '../handler.ts';
import type { Station } from '../station.ts';

function factsOf({ recipe, classes, positive, simulated, report }: Model): ModelFacts {
  return { recipe: recipe.name, classes, positive, simulated, objections: overrideReasons(report) };
}

/** Adds a model file as a draft, unless the assay already has that very file. Call it inside a change. */
export function addModel(station: Station, assayId: number, text: string, model = parseModel(text)): number {
  const { db } = station;
  const known = findModelByText(db, getAssay(db, assayId).id, text);
  if (known !== undefined) return known;
  const id = insertDraftModel(db, assayId, text, factsOf(model));
  station.audit({ action: 'model.added', subject: `model ${id}`, after: getModel(db, id) });
  return id;
}

export function approveModel(station: Station, id: number, override?: string): void {
  const { db } = station;
  station.change(() => {
    const { assayId, state, objections } = getModel(db, id);
    if (state !== 'draft') throw new Refusal(`This model is already ${state}.`);
    if (objections.length > 0 && !override) {
      throw new Refusal(`Approving this model needs a recorded reason. ${objections.join(' ')}`);
    }
    const { modelId: retiredId } = getAssay(db, assayId);
    if (retiredId !== null) setModelState(db, retiredId, 'retired');
    setModelState(db, id, 'approved');
    updateAssay(db, assayId, { modelId: id });
    markWaitingSamplesChanged(db, assayId);
    station.audit({
      action: 'model.approved',
      subject: `model ${id}`,
      before: { modelId: retiredId },
      after: { modelId: id, objections },
      reason: override,
    });
  });
  station.screening.warmUp();
}

export const modelHandlers = {
  'models.load': (station, { assayId, bytes }) =>
    station.change(() => getModel(station.db, addModel(station, assayId, new TextDecoder().decode(bytes)))),

  'models.approve': (station, { id, override }) => approveModel(station, id, override),
} satisfies Partial<Handlers>;
