import type { NameParts } from '../../../src-shared/formats/path-pattern.ts';
import type { PlacementRow } from '../../store/benches.ts';
import { getPatient } from '../../store/patients.ts';
import { getSample, lastMeasuredSample, type SampleRow } from '../../store/samples.ts';
import { countedScans, scanOfEarlierMember } from '../../store/scans.ts';
import { benchSuggestions, placementOf, whyUnclaimed } from './bench-claim.ts';
import { candidateSamples } from './choose-sample.ts';
import { completion, cutOff } from './completeness.ts';
import {
  type SpectrumToFile,
  type Decision,
  type Identity,
  isWait,
  labelOf,
  type NewScan,
  NotReady,
  wait,
} from './decision.ts';
import { fillsNumberedSeries, lastScanOfSameFilm } from './drying-series.ts';
import { disagree, idObjection, readNames } from './names.ts';
import { decideCopy, findTwins, possibleDuplicate, scanOfTwins, type Twin, waitBehindTwin } from './twins.ts';

/** Where one spectrum belongs, or why it has to wait. It changes nothing. */
export function decide(at: SpectrumToFile): { decision: Decision; twins: Twin[] } {
  const early = cutOff(at) ?? completion(at);
  if (early) return { decision: early, twins: [] };

  const names = readNames(at);
  if (isWait(names)) {
    // A copy with no title may already have been filed by its name alone, and is now in dispute too.
    const otherScanId = scanOfTwins(findTwins(at, null), 'same') ?? undefined;
    return { decision: { ...names, otherScanId }, twins: [] };
  }
  const twins = findTwins(at, names.patient ?? placementOf(at)?.patient ?? null);
  return { decision: decideAmongTwins(at, names, twins), twins };
}

function decideAmongTwins(at: SpectrumToFile, names: NameParts, twins: Twin[]): Decision {
  const { directions } = at;
  if (directions.sameAsScanId) return { outcome: 'copy', scanId: directions.sameAsScanId };
  const original = scanOfTwins(twins, 'same');
  if (original !== null) return decideCopy(at, original, names);
  const resembled = directions.separate ? null : scanOfTwins(twins, 'possible');
  if (resembled !== null) return possibleDuplicate(at, resembled, names);

  if (directions.sampleId) return newScan(directions.sampleId, names);
  if (directions.identity) return joinSample(at, directions.identity, names, null);
  return waitBehindTwin(twins, names.patient !== null) ?? identify(at, names);
}

function newScan(sample: NewScan['sample'], names: NameParts, placement: PlacementRow | null = null): NewScan {
  const byBenchAlone = placement !== null && names.patient === null;
  return { outcome: 'new-scan', sample, replicate: names.replicate, sequence: names.scan, placement, byBenchAlone };
}

/** Whether a sample is still open depends on its screening, once it has enough scans to be complete. */
function requireScreened({ db, protocol }: SpectrumToFile, sample: SampleRow): void {
  if (sample.revision === sample.screenedRevision || (sample.closedBy ?? 'complete') !== 'complete') return;
  const replicates = new Set(countedScans(db, sample.id).map((scan) => scan.replicate ?? -scan.id));
  const mayTurn = sample.closedBy !== null || sample.controlId !== null;
  if (mayTurn || replicates.size >= protocol.replicates.target) throw new NotReady({ screeningOf: sample.id });
}

function identify(at: SpectrumToFile, names: NameParts): Decision {
  const { db, settings, reading } = at;
  const placed = placementOf(at);
  // A file of several spectra stays together, even where its first ones complete the sample.
  const mate = scanOfEarlierMember(db, reading);
  if (placed && mate?.placementId === placed.id && names.patient === null) return newScan(mate.sampleId, names, placed);
  if (placed?.sampleId) requireScreened(at, getSample(db, placed.sampleId));
  const placement = placed && !placed.spent ? placed : null;

  if (placement && (disagree(names.patient, placement.patient) || disagree(names.sample, placement.sampleName))) {
    const onBench = labelOf({ patient: placement.patient, sample: placement.sampleName });
    return wait('identity-conflict', `The file names ${nameOf(names)}, but ${onBench} was on the bench.`, {
      suggestions: [...new Set([names.patient ?? placement.patient, placement.patient])],
    });
  }
  if (names.patient === null) return identifyByBench(at, names, placement);
  const objection = placement ? null : idObjection(db, settings, names.patient);
  if (objection) return wait('unknown-id', objection, { suggestions: [names.patient] });
  const sample = names.sample ?? placement?.sampleName ?? null;
  return joinSample(at, { patient: names.patient, sample }, names, placement);
}

function nameOf({ patient, sample }: NameParts): string {
  return patient === null ? `sample ${sample}` : labelOf({ patient, sample });
}

function identifyByBench(at: SpectrumToFile, names: NameParts, placement: PlacementRow | null): Decision {
  const { db, folder, reading } = at;
  const previous = reading.arrival === 'live' && names.sample === null && lastMeasuredSample(db, folder.benchId);
  const last = previous && previous.id !== placement?.sampleId ? lastScanOfSameFilm(at, previous, names) : null;
  if (previous && last) {
    if (!placement) return newScan(previous.id, { ...names, replicate: last.replicate });
    const { patient } = getPatient(db, previous.patientId);
    return wait(
      'unassigned',
      `${placement.patient} was on the bench, but this looks like the dry film of ${patient}.`,
      {
        suggestions: [patient, placement.patient],
      },
    );
  }
  if (!placement) {
    return wait('unassigned', `The file names no patient, and ${whyUnclaimed(at)}.`, {
      suggestions: benchSuggestions(at),
    });
  }
  return joinSample(at, { patient: placement.patient, sample: placement.sampleName ?? names.sample }, names, placement);
}

function joinSample(
  at: SpectrumToFile,
  identity: Identity,
  names: NameParts,
  placement: PlacementRow | null,
): Decision {
  const { db, settings, folder, reading } = at;
  const candidates = placement?.sampleId
    ? [getSample(db, placement.sampleId)]
    : candidateSamples(db, settings, folder.benchId, identity, reading.time, reading.acquiredAt === null);
  if (candidates.length === 0) return newScan(identity, names, placement);
  if (candidates.length > 1) {
    return wait('unassigned', `${identity.patient} has ${candidates.length} open samples, and the file names none.`, {
      suggestions: [identity.patient],
    });
  }
  const [sample] = candidates;
  const sharesFile = scanOfEarlierMember(db, reading)?.sampleId === sample.id;
  if (sharesFile || fillsNumberedSeries(at, sample, names)) return newScan(sample.id, names, placement);
  requireScreened(at, sample);
  if (sample.closedBy === null) return newScan(sample.id, names, placement);
  const last = lastScanOfSameFilm(at, sample, names);
  if (last) return newScan(sample.id, { ...names, replicate: last.replicate }, placement);
  if (sample.controlId !== null) return newScan(identity, names, placement);
  return wait('repeat-or-new', `The sample of ${labelOf(identity)} is already closed. Repeat, or new specimen?`, {
    sampleId: sample.id,
    suggestions: [identity.patient],
  });
}
