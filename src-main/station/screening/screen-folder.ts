import { type ReportedAmount, reportedAmount } from '../../../src-shared/amounts.ts';
import type { ProblemKind } from '../../../src-shared/api/inbox.ts';
import type { Result, SampleSummary } from '../../../src-shared/api/samples.ts';
import type { ValuesRow } from '../../../src-shared/formats/tables/values-sheet.ts';
import { identifierKey } from '../../../src-shared/identifiers.ts';
import { Refusal } from '../../../src-shared/refusal.ts';
import type { DeclaredUnit } from '../../../src-shared/spectrum/spectrum.ts';
import type { JudgedCheck } from '../../../src-shared/standards/judge-checks.ts';
import { STATION_ACTOR } from '../../store/audit.ts';
import { commandLineBench, ensureBench, getBench } from '../../store/benches.ts';
import type { Database } from '../../store/database.ts';
import { countCopies, summariesOfFolder, unfiledOfFolder } from '../../store/folder-totals.ts';
import { getFolder, listFolders, saveFolder, type StoredFolder } from '../../store/folders.ts';
import { saveInstrument } from '../../store/instruments.ts';
import { getMeasurement, markDue } from '../../store/measurements.ts';
import { endCommandLineOrders, forgetCommandLineOrdersOf } from '../../store/orders.ts';
import { getReading, holdsSamples, retryWaiting } from '../../store/readings.ts';
import { correctionOfResult, getResult } from '../../store/results.ts';
import { countScans } from '../../store/scans.ts';
import { stationSettings } from '../../store/settings.ts';
import { orderRowOfTest } from '../../store/test-orders.ts';
import { unpinMethod } from '../../store/tests.ts';
import { enterSheet } from '../clinical-values/enter-sheet.ts';
import { judgedChecks } from '../instrument-checks/judged-checks.ts';
import type { FolderWatches } from '../intake/folder-watch.ts';
import type { Intake } from '../intake/intake.ts';
import {
  type FolderOfOrders,
  placeCommandLineOrders,
  settleCommandLineOrders,
  type UnusedOrder,
  unusedOrders,
} from '../orders/command-line-orders.ts';
import { gapMs } from '../samples/candidates.ts';
import { endMeasurements } from '../samples/measurement-state.ts';
import { checkFolder } from '../settings/folders.ts';
import { addTest } from '../settings/panels.ts';
import type { Writer } from '../transactions/writer.ts';
import { COMMAND_LINE, type PanelRequest, setUpAssays } from './command-line-assays.ts';
import type { Screening } from './screening.ts';

export interface ScreenRequest extends PanelRequest {
  path: string;
  pattern: string;
  unit?: DeclaredUnit;
  values?: ValuesRow[];
  orders?: FolderOfOrders;
}

export interface Unfiled {
  file: string;
  reason: string;
}

/** One test of one sample. A measured quantity also has the fields of its amount. */
export type ScreenResult = Pick<
  SampleSummary,
  'patient' | 'status' | 'call' | 'probabilities' | 'reasons' | 'simulated'
> &
  Partial<ReportedAmount> & {
    sample: string | null;
    test: string;
    /** The placer's number. */
    order: string | null;
    replicates: number;
    axisCorrection: Result['axisCorrection'];
  };

export interface ScreenReport {
  files: number;
  scans: number;
  duplicates: number;
  unassigned: number;
  conflicts: number;
  possibleDuplicates: number;
  refused: Unfiled[];
  /** The files behind `unassigned`, `conflicts` and `possibleDuplicates`. */
  waiting: Unfiled[];
  /** The standards among the files. */
  checks: (Pick<JudgedCheck, 'standard' | 'verdict' | 'causes' | 'band'> & { file: string })[];
  results: ScreenResult[];
  /** The messages, sheets and single orders that were not taken. */
  rejectedOrders: Unfiled[];
  unusedOrders: UnusedOrder[];
}

function setUpFolder(db: Database, dataFolder: string, request: ScreenRequest, assayIds: number[]): StoredFolder {
  const { path, models, pattern, unit = models[0].model.unit } = request;
  const [bench, assayId] = [commandLineBench(db), assayIds[0]];
  const benchId = bench?.id ?? ensureBench(db, assayId, saveInstrument(db, undefined, COMMAND_LINE), true);
  const known = listFolders(db).find((folder) => folder.path === path);
  if (known && (known.watched || known.benchId !== benchId)) {
    throw new Refusal(`The station in this data folder already takes the files of ${path}. Leave out --data.`);
  }
  const settings = checkFolder(db, dataFolder, known?.id, {
    path,
    assayId,
    instrument: COMMAND_LINE,
    unit,
    pattern,
    readTitles: true,
  });
  const folder = getFolder(db, saveFolder(db, known?.id, { ...settings, benchId }, false));
  // This run's model and settings also apply to what an earlier run took from the folder.
  retryWaiting(db, ['unassigned', 'unknown-id', 'identity-conflict', 'repeat-or-new', 'unit', 'incomplete'], folder.id);
  for (const { id, measurementId } of summariesOfFolder(db, folder.id).filter((sample) => sample.benchId === benchId)) {
    for (const one of assayIds) addTest(db, id, one);
    forgetCommandLineOrdersOf(db, id);
    unpinMethod(db, measurementId);
    markDue(db, measurementId);
  }
  return folder;
}

function checksOf(db: Database, folder: StoredFolder): ScreenReport['checks'] {
  return judgedChecks(db, getBench(db, folder.benchId).instrumentId).flatMap((check) => {
    const { readingId, standard, verdict, causes, band } = check;
    const { path, folderId } = getReading(db, readingId);
    return folderId === folder.id ? { file: path, standard, verdict, causes, band } : [];
  });
}

function resultsOf(db: Database, sample: SampleSummary, names: Map<number, string>): ScreenResult[] {
  const { patient, name, simulated } = sample;
  return sample.tests.flatMap(({ assayId, resultId, status, call, probabilities, amount, reasons }) => {
    const test = names.get(assayId);
    if (test === undefined) return [];
    const order = orderRowOfTest(db, { sampleId: sample.id, assayId })?.facts.number || null;
    return {
      ...{ patient, sample: name, test, order, status, call, probabilities },
      ...(amount && reportedAmount(amount)),
      ...{ reasons, simulated },
      replicates: (resultId === null ? sample : getResult(db, resultId)).replicatesPassed,
      axisCorrection: resultId === null ? null : correctionOfResult(db, resultId),
    };
  });
}

/** `names` has the name of each assay's test. */
function report(
  db: Database,
  folder: StoredFolder,
  files: number,
  names: Map<number, string>,
): Omit<ScreenReport, 'rejectedOrders'> {
  const folderId = folder.id;
  const samples = summariesOfFolder(db, folderId);
  const unfiled = unfiledOfFolder(db, folderId);
  const listed = (readings: typeof unfiled): Unfiled[] =>
    readings.map(({ path, cause }) => ({ file: path, reason: cause }));
  const having = (...problems: (ProblemKind | null)[]): Unfiled[] =>
    listed(unfiled.filter((reading) => problems.includes(reading.problem) && !holdsSamples(db, reading)));
  const unassigned = having('unassigned', 'unknown-id', 'repeat-or-new');
  const conflicts = listed(unfiled.filter((reading) => holdsSamples(db, reading)));
  const possibleDuplicates = having('possible-duplicate');
  return {
    files,
    scans: countScans(db),
    duplicates: countCopies(db, folderId),
    unassigned: unassigned.length,
    conflicts: conflicts.length,
    possibleDuplicates: possibleDuplicates.length,
    refused: having('refused', 'incomplete', 'unit', null),
    waiting: [...unassigned, ...conflicts, ...possibleDuplicates],
    checks: checksOf(db, folder),
    results: samples.flatMap((sample) => resultsOf(db, sample, names)),
    unusedOrders: unusedOrders(db, new Set(samples.map(({ patient }) => identifierKey(patient)))),
  };
}

/** The station's own intake and screening, run once over a folder. */
export async function screenFolder(
  db: Database,
  writer: Writer,
  intake: Intake,
  watches: FolderWatches,
  screening: Screening,
  dataFolder: string,
  request: ScreenRequest,
): Promise<ScreenReport> {
  const { folder, names, rejectedOrders } = await intake.decideAfter(() => {
    const assayIds = setUpAssays(db, request);
    const names = new Map(assayIds.map((id, place) => [id, request.models[place].test]));
    // A run that was stopped may have left some.
    endCommandLineOrders(db);
    const folder = setUpFolder(db, dataFolder, request, assayIds);
    const { orders } = request;
    return { folder, names, rejectedOrders: orders ? placeCommandLineOrders(db, orders, names, folder) : [] };
  });
  screening.warmUp([getBench(db, folder.benchId)]);
  const { files, unreadable, skipped } = await watches.takeOnce(folder);
  await screening.screened();
  writer.change(() => {
    if (request.orders)
      settleCommandLineOrders(
        db,
        summariesOfFolder(db, folder.id).map(({ id }) => id),
      );
    enterSheet(db, STATION_ACTOR, summariesOfFolder(db, folder.id), request.values ?? []);
    const past = Date.now() - gapMs(stationSettings(db));
    for (const { id, measurementId, closed } of summariesOfFolder(db, folder.id)) {
      if (!closed && getMeasurement(db, measurementId).lastScanAt < past) endMeasurements(db, STATION_ACTOR, id, 'gap');
    }
  });
  await screening.screened();
  const totals = report(db, folder, files, names);
  writer.change(() => endCommandLineOrders(db));
  const reason = 'It cannot be read: another program has locked it, or this account may not open it.';
  const unread = [...unreadable.map((path) => ({ path, reason })), ...skipped];
  return {
    ...totals,
    rejectedOrders,
    refused: [...totals.refused, ...unread.map(({ path, reason }) => ({ file: path, reason }))],
  };
}
