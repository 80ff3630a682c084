import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { PresetId } from '../../../src-shared/quality/protocols.ts';
import { simulatedPattern } from '../../../src-shared/simulator/session.ts';
import { playInstrument } from '../../watch/simulated-instrument.ts';
import { ensurePresetAssay, watchWithPreset } from '../settings/preset-folder.ts';
import { prepareDataFolder } from '../../store/data-folder.ts';
import { Station, type StationOptions } from '../station.ts';
import { importEarlierControls } from './earlier-controls.ts';
import { SIMULATED_INSTRUMENT, trainDemoModel } from './demo-model.ts';

/** So that the queue has results to look at from the start. */
const EARLIER_PATIENTS = 4;
const LIVE_PATIENTS = 200;
const FAULT_RATE = 0.12;

/** A station of its own with a simulated instrument, made anew each time. It never touches the real one's data. */
export async function openDemo(real: StationOptions, presetId: PresetId): Promise<Station> {
  const dataFolder = join(real.dataFolder, 'simulated');
  const exportFolder = join(dataFolder, 'export');
  rmSync(dataFolder, { recursive: true, force: true, maxRetries: 3 });
  prepareDataFolder(dataFolder);
  mkdirSync(exportFolder);
  const station = new Station({ ...real, dataFolder, simulated: true });
  try {
    await setUp(station, presetId, exportFolder);
  } catch (error) {
    station.close();
    throw error;
  }
  const stopped = new AbortController();
  station.once('closing', () => stopped.abort());
  station.faults.watchInBackground('simulator', play(station, exportFolder, presetId, stopped.signal));
  return station;
}

async function setUp(station: Station, presetId: PresetId, path: string): Promise<void> {
  const assayId = ensurePresetAssay(station, presetId);
  await trainDemoModel(station, assayId, presetId);
  const pattern = simulatedPattern(presetId);
  await watchWithPreset(station, path, presetId, { pattern, instrument: SIMULATED_INSTRUMENT });
  station.start();
}

async function play(station: Station, folder: string, protocol: PresetId, signal: AbortSignal): Promise<void> {
  await importEarlierControls(station, protocol);
  await playInstrument(folder, { protocol, signal, patients: EARLIER_PATIENTS, secondsPerScan: 0 });
  await playInstrument(folder, {
    protocol,
    signal,
    seed: 2,
    firstPatient: EARLIER_PATIENTS + 1,
    patients: LIVE_PATIENTS,
    faultRate: FAULT_RATE,
    secondsPerScan: protocol === 'atr-serum' ? 0.9 : 3,
  });
}
