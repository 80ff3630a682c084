import { basename } from 'node:path/posix';
import type { ProblemKind } from '../../../src-shared/api/inbox.ts';
import type { Identity } from '../../../src-shared/api/samples.ts';
import { labelOf } from '../../../src-shared/identifiers.ts';
import { measureStandard } from '../../../src-shared/standards/measure-standard.ts';
import { isStandardsId, materialNamedBy, STANDARDS } from '../../../src-shared/standards/standards.ts';
import { getBench } from '../../store/benches.ts';
import { isOnWorklist } from '../../store/orders.ts';
import { isPatientsId } from '../../store/patients.ts';
import { identityOfPlacement, placementOf } from '../intake/bench-claim.ts';
import { shorterThanUsual } from '../intake/completeness.ts';
import { type Decision, type SpectrumToFile, wait, withNoTube } from '../intake/decision.ts';
import { partsOfPath } from '../intake/names.ts';
import { isReservedId } from '../quality/reserved-ids.ts';

const UNCLAIMED: ProblemKind[] = ['unassigned', 'unknown-id', 'repeat-or-new'];

/** The standard that a person, the file's name or title, or the bench says that this is. */
function materialClaimed(at: SpectrumToFile): string | null {
  const { db, folder, reading, found, directions } = at;
  const said = directions.identity?.patient;
  const patient = said ?? partsOfPath(folder.pattern, reading.path).patient;
  const isTaken = (id: string): boolean => isPatientsId(db, id) || isOnWorklist(db, id) || isReservedId(db, id);
  const asId = (id: string | undefined): string | null => (id && isStandardsId(id) ? materialNamedBy(id) : null);
  if (patient !== null) {
    const material = said === undefined ? materialNamedBy(patient) : asId(said);
    return material !== null && !isTaken(patient) ? material : null;
  }
  const title = (folder.readTitles && found.title) || '';
  return materialNamedBy(basename(reading.path)) ?? asId(placementOf(at)?.patient) ?? materialNamedBy(title);
}

/** A specimen can be measured on polystyrene or silicon, and its file named after that. */
function waitIfSampleOnBench(at: SpectrumToFile, material: string): Decision | null {
  const placement = at.directions.identity ? null : placementOf(at);
  if (!placement || placement.isFinished || isStandardsId(placement.patient)) return null;
  const onBench = identityOfPlacement(placement);
  return wait('unassigned', `This looks like ${material.toLowerCase()}, but ${labelOf(onBench)} was on the bench.`, {
    suggestions: [withNoTube(material), onBench],
  });
}

/** Null unless the spectrum is said to be a standard. If its bands say otherwise it waits, since it may be a patient's. */
export function decideIfStandard(at: SpectrumToFile): Decision | null {
  const claimed = materialClaimed(at);
  if (claimed === null) return null;
  // A standard need not cover the assay's range, but half a file would be a baseline with half the bands.
  const partial = shorterThanUsual(at);
  if (partial) return partial;
  const measured = measureStandard(at.found.acquisition.spectrum, at.protocol.technique);
  const material = measured && STANDARDS[measured.standard].material;
  const said = `This is said to be ${claimed.toLowerCase()}`;
  if (measured && material === claimed) {
    const isNamed = at.directions.identity !== undefined || materialNamedBy(basename(at.reading.path)) !== null;
    // A cosmic ray in a patient's scan can pass for a faint standard.
    if (measured.fault !== null && !isNamed) return wait('unassigned', `${said}. ${measured.fault}.`);
    return waitIfSampleOnBench(at, claimed) ?? { outcome: 'instrument-check', measured };
  }
  if (!material) {
    return wait('unassigned', `${said}, but its bands are not those of that standard, or are too faint to tell.`);
  }
  return wait('unassigned', `${said}, but its bands are those of ${material.toLowerCase()}.`, {
    suggestions: [withNoTube(material)],
  });
}

/** A standard that was saved under some other name must not become a patient's scan. `owner` is whose it would be. */
export function holdUnnamedStandard(at: SpectrumToFile, decision: Decision, owner: Identity | null): Decision {
  const { db, folder, found, protocol, directions } = at;
  const isWaiting = decision.outcome === 'wait' && UNCLAIMED.includes(decision.problem);
  const isPatients = decision.outcome === 'new-scan' && !(owner && isReservedId(db, owner.patient));
  // The command line has no Inbox to ask in.
  if (directions.identity || !(isWaiting || isPatients) || getBench(db, folder.benchId).isCommandLine) return decision;
  const measured = measureStandard(found.acquisition.spectrum, protocol.technique);
  // No scan is stopped for a faint likeness, or for one band: specimens are dried on silicon.
  if (measured?.fault !== null || (isPatients && measured.bands.length === 1)) return decision;
  const { material } = STANDARDS[measured.standard];
  const cause = `Its bands are those of ${material.toLowerCase()}. File it under ${material} to make it an instrument check.`;
  const others = (decision.outcome === 'wait' && decision.suggestions) || (owner ? [owner] : []);
  return wait('unassigned', cause, { suggestions: [withNoTube(material), ...others] });
}
