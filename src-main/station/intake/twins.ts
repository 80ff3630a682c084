import type { Identity } from '../../../src-shared/api/samples.ts';
import type { NameParts } from '../../../src-shared/formats/path-pattern.ts';
import { disagree, labelOf } from '../../../src-shared/identifiers.ts';
import { compareAcquisitions, type Likeness } from '../../../src-shared/spectrum/compare-acquisitions.ts';
import { getMeasurement } from '../../store/measurements.ts';
import { findPatient, mergedInto } from '../../store/patients.ts';
import { getPlacement } from '../../store/placements.ts';
import {
  latestReadingsOfPatient,
  type Reading,
  readingsOfMeasurement,
  similarReadings,
  suggestionsOf,
} from '../../store/readings.ts';
import { identityOfSample } from '../../store/samples.ts';
import { getScan } from '../../store/scans.ts';
import { gapMs } from '../samples/candidates.ts';
import { acquisitionTime, couldBeAcquiredDuring } from './bench-claim.ts';
import { type SpectrumToFile, type Decision, type Wait, wait } from './decision.ts';

export interface Twin {
  reading: Reading;
  likeness: Exclude<Likeness, 'distinct'>;
}

/** Earlier readings, filed or waiting, that are or may be the same acquisition. */
export function findTwins({ db, folder, reading, found, recall }: SpectrumToFile, patient: string | null): Twin[] {
  const { acquisition, fingerprint, noiseKeys } = found;
  const patientId = patient === null ? undefined : findPatient(db, patient)?.id;
  const candidates = [
    ...similarReadings(
      db,
      fingerprint,
      noiseKeys.sought,
      acquisition.timeIsExact ? acquisitionTime(acquisition) : null,
      folder.benchId,
    ),
    // A copy that was both corrected and smoothed or resampled is in neither index.
    ...(patientId === undefined ? [] : latestReadingsOfPatient(db, patientId)),
  ];
  const others = [...new Map(candidates.map((other) => [other.id, other])).values()].filter(
    (other) => other.id !== reading.id && other.problem !== 'incomplete',
  );
  return recall(others).flatMap((other, i) => {
    const likeness = other ? compareAcquisitions(acquisition, other.acquisition) : 'distinct';
    return likeness === 'distinct' ? [] : [{ reading: others[i], likeness }];
  });
}

export function scanOfTwins(twins: Twin[], likeness: Twin['likeness']): number | null {
  return twins.find((twin) => twin.likeness === likeness && twin.reading.scanId !== null)?.reading.scanId ?? null;
}

function ownerOf({ db }: SpectrumToFile, scanId: number): Identity & { benchId: number } {
  const { sampleId, benchId } = getMeasurement(db, getScan(db, scanId).measurementId);
  return { ...identityOfSample(db, sampleId), benchId };
}

/** A merged ID stands for the record that was kept: only a person brings it back. */
function rivalOf({ db }: SpectrumToFile, owner: Identity, names: NameParts): Identity | undefined {
  const patient = names.patient === null ? owner.patient : (mergedInto(db, names.patient) ?? names.patient);
  const isRival = disagree(patient, owner.patient) || disagree(names.sample, owner.sample);
  return isRival ? { patient, sample: names.sample } : undefined;
}

/** Files with no time inside are grouped by when they were written, which copying a folder makes all alike. */
function showsAnotherVisit({ db, settings, reading: { acquiredAt } }: SpectrumToFile, scanId: number): boolean {
  if (acquiredAt === null) return false;
  const dated = readingsOfMeasurement(db, getScan(db, scanId).measurementId).filter(
    (other) => other.acquiredAt !== null,
  );
  if (dated.length === 0 || dated.some((other) => other.scanId === scanId)) return false;
  return dated.every((other) => Math.abs(other.time - acquiredAt) > gapMs(settings));
}

/** A copy of a filed scan is linked to it, unless it says that the scan is someone else's. */
export function decideCopy(at: SpectrumToFile, scanId: number, names: NameParts): Decision {
  const { db, folder, found } = at;
  const owner = ownerOf(at, scanId);
  const filed = `The same scan is already filed under ${labelOf(owner)}`;
  const conflict = (cause: string, claimant?: Identity): Wait =>
    wait('duplicate-conflict', cause, { otherScanId: scanId, claimant });

  const rival = rivalOf(at, owner, names);
  if (rival) return conflict(`${filed}, but this file names ${labelOf(rival)}.`, rival);
  if (names.patient !== null && owner.benchId !== folder.benchId) {
    return conflict(`${filed}, for another instrument or assay.`, { patient: owner.patient, sample: names.sample });
  }
  if ((names.sample === null || owner.sample === null) && showsAnotherVisit(at, scanId)) {
    return conflict(`${filed}, but this copy shows that it is from another visit than the sample’s other scans.`);
  }
  const { placementId } = getScan(db, scanId);
  if (names.patient === null && placementId !== null) {
    if (!couldBeAcquiredDuring(db, found.acquisition, getPlacement(db, placementId))) {
      return conflict(`${filed}, but this copy shows that it was not acquired while they were on the bench.`);
    }
  }
  return { outcome: 'copy', scanId };
}

/** Where it names someone else, nobody knows whose the original is either, so both samples are held. */
export function possibleDuplicate(at: SpectrumToFile, scanId: number, names: NameParts): Wait {
  const owner = ownerOf(at, scanId);
  const claimant = rivalOf(at, owner, names);
  const cause = `This looks like a scan of ${labelOf(owner)}, resampled or processed again.`;
  const outcome = claimant ? `It names ${labelOf(claimant)}, so both are held.` : 'It is not counted as a replicate.';
  return wait('possible-duplicate', `${cause} ${outcome}`, { otherScanId: scanId, claimant });
}

/** A copy of a file that waits must not slip past the question that holds the first. */
export function waitBehindTwin(twins: Twin[], isNamed: boolean): Wait | null {
  const blocker = twins.find(
    ({ reading: { state, problem }, likeness }) =>
      state === 'waiting' && (isNamed ? likeness === 'same' && problem === 'identity-conflict' : true),
  )?.reading;
  if (!blocker) return null;
  return wait(
    isNamed ? 'identity-conflict' : 'unassigned',
    `This is a copy of ${blocker.path}, which also waits here.`,
    {
      suggestions: suggestionsOf(blocker),
    },
  );
}
