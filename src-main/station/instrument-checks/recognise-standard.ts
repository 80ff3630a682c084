import { basename } from 'node:path/posix';
import { measureStandard } from '../../../src-shared/standards/measure-standard.ts';
import { isStandardsId, materialNamedBy, STANDARDS } from '../../../src-shared/standards/standards.ts';
import { getBench } from '../../store/benches.ts';
import { controlsWithCode } from '../../store/controls.ts';
import { isOnWorklist } from '../../store/orders.ts';
import { isPatientsId } from '../../store/patients.ts';
import { placementOf } from '../intake/bench-claim.ts';
import { type Decision, type SpectrumToFile, wait, withNoTube } from '../intake/decision.ts';
import { isNewPatient, partsOfPath } from '../intake/names.ts';

/** The standard that a person, the file's name or title, or the bench says that this is. */
function materialClaimed(at: SpectrumToFile): string | null {
  const { db, folder, reading, found, directions } = at;
  const said = directions.identity?.patient;
  const patient = said ?? partsOfPath(folder.pattern, reading.path).patient;
  const isTaken = (id: string): boolean =>
    isPatientsId(db, id) || isOnWorklist(db, id) || controlsWithCode(db, id).length > 0;
  const asId = (id: string | undefined): string | null => (id && isStandardsId(id) ? materialNamedBy(id) : null);
  if (patient !== null) {
    const material = said === undefined ? materialNamedBy(patient) : asId(said);
    return material !== null && !isTaken(patient) ? material : null;
  }
  const title = (folder.readTitles && found.title) || '';
  return materialNamedBy(basename(reading.path)) ?? asId(placementOf(at)?.patient) ?? materialNamedBy(title);
}

/** Null unless the spectrum is said to be a standard. If its bands say otherwise it waits, since it may be a patient's. */
export function decideIfStandard(at: SpectrumToFile): Decision | null {
  const claimed = materialClaimed(at);
  if (claimed === null) return null;
  const measured = measureStandard(at.found.acquisition.spectrum, at.protocol.technique);
  const material = measured && STANDARDS[measured.standard].material;
  if (measured && material === claimed) return { outcome: 'instrument-check', measured };
  const said = `This is said to be ${claimed.toLowerCase()}`;
  if (!material) {
    return wait('unassigned', `${said}, but its bands are not those of that standard, or are too faint to tell.`);
  }
  return wait('unassigned', `${said}, but its bands are those of ${material.toLowerCase()}.`, {
    suggestions: [withNoTube(material)],
  });
}

/** A standard that was saved under some other name must not become a patient. */
export function holdUnnamedStandard(at: SpectrumToFile, decision: Decision): Decision {
  const { db, folder, found, protocol, directions } = at;
  const newcomer =
    decision.outcome === 'new-scan' && decision.destination.kind === 'new-sample' && !decision.placement
      ? [decision.destination.identity].filter(({ patient }) => isNewPatient(db, patient))
      : [];
  const isNobodys = decision.outcome === 'wait' && ['unassigned', 'unknown-id'].includes(decision.problem);
  if (directions.identity || (newcomer.length === 0 && !isNobodys)) return decision;
  // The command line has no Inbox to ask in.
  if (getBench(db, folder.benchId).isCommandLine) return decision;
  const measured = measureStandard(found.acquisition.spectrum, protocol.technique);
  if (!measured) return decision;
  const { material } = STANDARDS[measured.standard];
  const cause = `Its bands are those of ${material.toLowerCase()}. File it under ${material} to make it an instrument check.`;
  const others = decision.outcome === 'wait' ? (decision.suggestions ?? []) : newcomer;
  return wait('unassigned', cause, { suggestions: [withNoTube(material), ...others] });
}
