import { findAssayByName, getAssay, getProtocol } from '../../store/assays.ts';
import { appendAudit } from '../../store/audit.ts';
import type { Database } from '../../store/database.ts';
import { listModels } from '../../store/models.ts';
import type { Handlers } from '../calls/handler.ts';
import { addAssay } from '../settings/settings.ts';
import type { Writer } from '../transactions/writer.ts';
import { addModel } from './add-model.ts';
import type { Training } from './training.ts';

/** An import never changes an assay that is already here. */
function unusedName(db: Database, wanted: string): string {
  let name = wanted;
  for (let copy = 2; findAssayByName(db, name); copy++) name = `${wanted} (${copy})`;
  return name;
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
    const modelIds = models.map((model) => model.id).reverse();
    const bytes = await training.use((calls) => calls.writeAssayFile(name, getProtocol(db, protocolId), modelIds));
    writer.change(() =>
      appendAudit(db, actor, { action: 'assay.exported', subject: `assay ${id}`, after: { modelIds } }),
    );
    return bytes;
  },

  'assays.import': async ({ bytes }, { actor }) => {
    const { name, protocol, models } = await training.use((calls) => calls.readAssayFile(bytes));
    return writer.change(() => {
      const id = addAssay(db, isSimulation, actor, unusedName(db, name), protocol);
      for (const model of models) addModel(db, actor, id, model);
      return id;
    });
  },
});
