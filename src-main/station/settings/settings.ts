import type { Assay } from '../../../src-shared/api/settings.ts';
import type { Protocol } from '../../../src-shared/quality/protocol.ts';
import { Refusal } from '../../../src-shared/refusal.ts';
import {
  type AssayRow,
  ensureProtocol,
  findAssayByName,
  getAssay,
  getProtocol,
  insertAssay,
  listAssays,
  updateAssay,
} from '../../store/assays.ts';
import type { Database } from '../../store/database.ts';
import { listFolders } from '../../store/folders.ts';
import { listModels } from '../../store/models.ts';
import { retryWaiting } from '../../store/readings.ts';
import { markWaitingSamplesChanged } from '../../store/samples.ts';
import { stationSettings, writeSettings } from '../../store/settings.ts';
import { summariseModel } from '../assays/model-card.ts';
import type { Handlers } from '../calls/handler.ts';
import { addUsualControls } from '../quality/reserved-ids.ts';
import type { Station } from '../station.ts';

function toAssay(db: Database, { id, name, protocolId, modelId }: AssayRow): Assay {
  const models = listModels(db, id).map((model) => summariseModel(db, model));
  return { id, name, protocol: getProtocol(db, protocolId), modelId, models };
}

/** Adds the assay where `id` is undefined. Call it inside a change. */
export function saveAssay(station: Station, id: number | undefined, name: string, protocol: Protocol): number {
  const { db } = station;
  const namesake = findAssayByName(db, name);
  if (namesake && namesake.id !== id) throw new Refusal(`There is already an assay called ${name}.`);
  const protocolId = ensureProtocol(db, protocol);
  const earlier = id === undefined ? undefined : getAssay(db, id);
  const assayId = earlier?.id ?? insertAssay(db, name, protocolId);
  updateAssay(db, assayId, { name, protocolId });
  markWaitingSamplesChanged(db, assayId);
  station.audit({
    action: 'assay.saved',
    subject: `assay ${assayId}`,
    before: earlier && { name: earlier.name, protocol: getProtocol(db, earlier.protocolId) },
    after: { name, protocol },
  });
  if (!earlier && !station.options.unattended) {
    addUsualControls(db, station.actor, assayId, station.options.simulated ? 'SIM' : 'QC', protocol.replicates.target);
  }
  return assayId;
}

export const settingsHandlers = {
  'settings.get': ({ db, options }) => ({
    station: stationSettings(db),
    assays: listAssays(db).map((assay) => toAssay(db, assay)),
    folders: listFolders(db),
    dataFolder: options.dataFolder,
  }),

  'settings.save': (station, { station: after }) =>
    station.intake.decideAfter(() => {
      const { db } = station;
      station.audit({ action: 'settings.saved', subject: 'station', before: stationSettings(db), after });
      writeSettings(db, 'station', after);
      retryWaiting(db, ['unknown-id']);
    }),

  'assays.save': (station, { id, name, protocol }) => {
    const saving = station.intake.decideAfter(() => {
      retryWaiting(station.db, ['incomplete', 'unit']);
      return saveAssay(station, id, name, protocol);
    });
    return saving.finally(() => station.watches.update());
  },
} satisfies Partial<Handlers>;
