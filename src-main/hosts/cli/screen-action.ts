import { randomUUID } from 'node:crypto';
import { readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { RESEARCH_USE_NOTICE } from '../../../src-shared/research-use.ts';
import { DEFAULT_PATTERN } from '../../../src-shared/formats/path-pattern.ts';
import { MOST_MODEL_BYTES, parseModel } from '../../../src-shared/learn/model.ts';
import { describeCorrection, effectOf } from '../../../src-shared/standards/axis-correction.ts';
import { spawnNodeProcess } from '../../analysis/processes/channel.ts';
import { screenFolder, type ScreenReport, type ScreenRequest } from '../../station/screening/screen-folder.ts';
import { checkApart } from '../../station/settings/folders.ts';
import { Station } from '../../station/station.ts';
import { type OutputOptions, print } from './output.ts';
import { atPath, readInput } from './read-input.ts';

interface ScreenOptions extends OutputOptions, Pick<ScreenRequest, 'replicates' | 'drying' | 'unit'> {
  model: string;
  pattern?: string;
  data?: string;
}

function describeResult({
  patient,
  sample,
  status,
  call,
  probabilities,
  reasons,
  simulated,
  axisCorrection,
}: ScreenReport['results'][0]): string {
  const verdict = call === null ? status : `${call} (probability ${probabilities[call].toFixed(2)})`;
  const name = sample ? `${patient} (${sample})` : patient;
  const axis = axisCorrection && effectOf(axisCorrection) ? [`${describeCorrection(axisCorrection)}.`] : [];
  return [name.padEnd(16), verdict, ...(simulated ? ['[simulated]'] : []), ...reasons, ...axis].join('  ');
}

function summarise({ files, scans, duplicates, checks, results, waiting, refused }: ScreenReport): string {
  return [
    ...checks.map(({ file, verdict, causes }) => [`Instrument check: ${file}, ${verdict}.`, ...causes].join(' ')),
    ...results.map(describeResult),
    ...waiting.map(({ file, reason }) => `Not filed: ${file}. ${reason}`),
    ...refused.map(({ file, reason }) => `Refused: ${file}. ${reason}`),
    `Files: ${files}. Scans: ${scans}. Duplicates: ${duplicates}. Not filed: ${waiting.length}. Refused: ${refused.length}.`,
    `${RESEARCH_USE_NOTICE}.`,
  ].join('\n');
}

export async function runScreen(folder: string, options: ScreenOptions): Promise<void> {
  const modelText = new TextDecoder().decode(readInput(options.model, MOST_MODEL_BYTES));
  const request = {
    ...options,
    path: resolve(folder),
    modelText,
    model: parseModel(modelText),
    pattern: options.pattern ?? DEFAULT_PATTERN,
  };
  atPath(folder, () => readdirSync(folder));
  const dataFolder = resolve(options.data ?? join(tmpdir(), `amide-screen-${randomUUID()}`));
  checkApart(dataFolder, request.path);
  const station = new Station({ dataFolder, spawnProcess: spawnNodeProcess });
  if (station.exposure) console.error(station.exposure);
  process.once('exit', () => {
    station.close();
    if (!options.data) rmSync(dataFolder, { recursive: true, force: true });
  });
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));
  const { db, writer, intake, watches, screening } = station;
  print(options, await screenFolder(db, writer, intake, watches, screening, dataFolder, request), summarise);
  station.close();
}
