import { findAssayByName, getAssay, getProtocol } from '../../store/assays.ts';
import type { Database } from '../../store/database.ts';
import { listModels } from '../../store/models.ts';
import type { Handlers } from '../calls/handler.ts';
import { addModel } from '../settings/models.ts';
import { saveAssay } from '../settings/settings.ts';

/** An import never changes an assay that is already here. */
function unusedName(db: Database, wanted: string): string {
  let name = wanted;
  for (let copy = 2; findAssayByName(db, name); copy++) name = `${wanted} (${copy})`;
  return name;
}

export const assayFileHandlers = {
  'assays.export': async (station, { id }) => {
    const { db, training } = station;
    const { name, protocolId } = getAssay(db, id);
    const models = listModels(db, id).filter(({ state }) => state !== 'retired');
    const modelIds = models.map((model) => model.id).reverse();
    const bytes = await training.use((calls) => calls.writeAssayFile(name, getProtocol(db, protocolId), modelIds));
    station.change(() => station.audit({ action: 'assay.exported', subject: `assay ${id}`, after: { modelIds } }));
    return bytes;
  },

  'assays.import': async (station, { bytes }) => {
    const { name, protocol, models } = await station.training.use((calls) => calls.readAssayFile(bytes));
    return station.change(() => {
      const id = saveAssay(station, undefined, unusedName(station.db, name), protocol);
      for (const model of models) addModel(station, id, model);
      return id;
    });
  },
} satisfies Partial<Handlers>;
