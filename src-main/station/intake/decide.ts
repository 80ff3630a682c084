import type { Identity } from '../../../src-shared/api/samples.ts';
import type { NameParts } from '../../../src-shared/formats/path-pattern.ts';
import { disagree, labelOf } from '../../../src-shared/identifiers.ts';
import { getMeasurement, lastMeasurementOn } from '../../store/measurements.ts';
import type { PlacementRow } from '../../store/placements.ts';
import { identityOfSample } from '../../store/samples.ts';
import { scanOfEarlierMember } from '../../store/scans.ts';
import { decideIfStandard, holdUnnamedStandard } from '../instrument-checks/recognise-standard.ts';
import { join } from '../samples/destination.ts';
import { benchSuggestions, identityOfPlacement, placementOf, whyUnclaimed } from './bench-claim.ts';
import { chooseMeasurement, requireAssessed } from './choose-measurement.ts';
import { completion, cutOff } from './completeness.ts';
import { type SpectrumToFile, type Decision, isWait, newScan, wait } from './decision.ts';
import { lastScanOfSameFilm } from './drying-series.ts';
import { idObjection, readNames } from './names.ts';
import { decideCopy, findTwins, possibleDuplicate, scanOfTwins, type Twin, waitBehindTwin } from './twins.ts';

/** Where one spectrum belongs, or why it has to wait. It changes nothing. */
export function decide(at: SpectrumToFile): { decision: Decision; twins: Twin[] } {
  const early = decideIfStandard(at) ?? cutOff(at) ?? completion(at);
  if (early) return { decision: early, twins: [] };

  const names = readNames(at);
  if (isWait(names)) {
    // A copy with no title may already have been filed by its name alone, and is now in dispute too.
    const otherScanId = scanOfTwins(findTwins(at, null), 'same') ?? undefined;
    return { decision: holdUnnamedStandard(at, { ...names, otherScanId }, null), twins: [] };
  }
  const placed = placementOf(at);
  const owner =
    names.patient === null ? placed && identityOfPlacement(placed) : { patient: names.patient, sample: names.sample };
  const twins = findTwins(at, owner?.patient ?? null);
  return { decision: holdUnnamedStandard(at, decideAmongTwins(at, names, twins), owner), twins };
}

function decideAmongTwins(at: SpectrumToFile, names: NameParts, twins: Twin[]): Decision {
  const { directions } = at;
  if (directions.sameAsScanId) return { outcome: 'copy', scanId: directions.sameAsScanId };
  const original = scanOfTwins(twins, 'same');
  if (original !== null) return decideCopy(at, original, names);
  const resembled = directions.separate ? null : scanOfTwins(twins, 'possible');
  if (resembled !== null) return possibleDuplicate(at, resembled, names);

  if (directions.identity) return chooseMeasurement(at, directions.identity, names, null);
  return waitBehindTwin(twins, names.patient !== null) ?? identify(at, names);
}

function identify(at: SpectrumToFile, names: NameParts): Decision {
  const { db, settings, reading } = at;
  const placed = placementOf(at);
  // A file of several spectra stays together, even where its first ones complete the measurement.
  const mate = scanOfEarlierMember(db, reading);
  if (placed && mate?.placementId === placed.id && names.patient === null) {
    return newScan(join({ id: mate.measurementId }), names, placed);
  }
  if (placed?.measurementId) requireAssessed(db, getMeasurement(db, placed.measurementId));
  const placement = placed && !placed.isFinished ? placed : null;

  if (placement && (disagree(names.patient, placement.patient) || disagree(names.sample, placement.sampleName))) {
    const onBench = identityOfPlacement(placement);
    const named = { patient: names.patient ?? onBench.patient, sample: names.sample };
    const name = names.patient === null ? `sample ${names.sample}` : labelOf(named);
    return wait('identity-conflict', `The file names ${name}, but ${labelOf(onBench)} was on the bench.`, {
      suggestions: [named, onBench],
    });
  }
  if (names.patient === null) return identifyByBench(at, names, placement);
  const identity: Identity = { patient: names.patient, sample: names.sample ?? placement?.sampleName ?? null };
  const objection = placement ? null : idObjection(db, settings, names.patient);
  if (objection) return wait('unknown-id', objection, { suggestions: [identity] });
  return chooseMeasurement(at, identity, names, placement);
}

function identifyByBench(at: SpectrumToFile, names: NameParts, placement: PlacementRow | null): Decision {
  const { db, folder, reading } = at;
  const previous = reading.arrival === 'live' && names.sample === null && lastMeasurementOn(db, folder.benchId);
  const last = previous && previous.id !== placement?.measurementId ? lastScanOfSameFilm(at, previous, names) : null;
  if (previous && last) {
    if (!placement) return newScan(join(previous), { ...names, replicate: last.replicate });
    const [owner, onBench] = [identityOfSample(db, previous.sampleId), identityOfPlacement(placement)];
    const cause = `${labelOf(onBench)} was on the bench, but this looks like the dry film of ${labelOf(owner)}.`;
    return wait('unassigned', cause, { suggestions: [owner, onBench] });
  }
  if (!placement) {
    return wait('unassigned', `The file names no patient, and ${whyUnclaimed(at)}.`, {
      suggestions: benchSuggestions(at),
    });
  }
  const identity = { patient: placement.patient, sample: placement.sampleName ?? names.sample };
  return chooseMeasurement(at, identity, names, placement);
}
