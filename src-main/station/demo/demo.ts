import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { PresetId } from '../../../src-shared/quality/protocols.ts';
import { hasChemistry } from '../../../src-shared/simulator/chemistry.ts';
import { simulatedPattern } from '../../../src-shared/simulator/session.ts';
import { prepareDataFolder } from '../../store/data-folder.ts';
import { playInstrument } from '../../watch/simulated-instrument.ts';
import type { StationOptions } from '../options.ts';
import { watchWithPreset } from '../settings/preset-folder.ts';
import { Station } from '../station.ts';
import { addDemoAssays, type DemoAssay, SIMULATED_INSTRUMENT, trainDemoModel } from './demo-model.ts';
import { importEarlierControls } from './earlier-controls.ts';

/** So that the queue has results to look at from the start. */
const EARLIER_PATIENTS = 4;
const LIVE_PATIENTS = 200;
const FAULT_RATE = 0.12;
/** In cm-1. The instrument drifts after those first patients, and a check then finds it. */
const DRIFT = 0.4;

/** A station of its own with a simulated instrument, made anew each time. It never touches the real one's data. */
export async function openDemo(real: StationOptions, protocol: PresetId): Promise<Station> {
  const dataFolder = join(real.dataFolder, 'simulated');
  const exportFolder = join(dataFolder, 'export');
  rmSync(dataFolder, { recursive: true, force: true, maxRetries: 3 });
  prepareDataFolder(dataFolder);
  mkdirSync(exportFolder);
  const station = new Station({ ...real, dataFolder, simulated: true });
  const { db, writer, reader, intake, screening, training, folders, faults } = station;
  let assays: DemoAssay[];
  try {
    assays = addDemoAssays(db, writer, protocol);
    for (const assay of assays) await trainDemoModel(db, writer, screening, training, assay, protocol);
    const pattern = simulatedPattern(protocol);
    await watchWithPreset(db, writer, folders, {
      path: exportFolder,
      protocol,
      pattern,
      instrument: SIMULATED_INSTRUMENT,
    });
    station.start();
  } catch (error) {
    station.close();
    throw error;
  }
  const stopped = new AbortController();
  station.once('closing', () => stopped.abort());
  const earlierDays = importEarlierControls(db, writer, reader, intake, protocol, assays);
  faults.watchInBackground(
    'simulator',
    earlierDays.then(() => play(exportFolder, protocol, stopped.signal)),
  );
  return station;
}

async function play(folder: string, protocol: PresetId, signal: AbortSignal): Promise<void> {
  const day = { protocol, panel: hasChemistry(protocol), signal, seed: 2 };
  await playInstrument(folder, { ...day, patients: EARLIER_PATIENTS, secondsPerScan: 0 });
  await playInstrument(folder, {
    ...day,
    firstPatient: EARLIER_PATIENTS + 1,
    patients: LIVE_PATIENTS,
    faultRate: FAULT_RATE,
    standard: true,
    shift: DRIFT,
    secondsPerScan: protocol === 'atr-serum' ? 0.9 : 3,
  });
}
