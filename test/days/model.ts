import { isOpen } from './record.ts';

class BrokenRule extends Error {}

export function must(isSo, rule) {
  if (!isSo) throw new BrokenRule(typeof rule === 'string' ? rule : rule());
}

const positionOf = ({ measurementId, replicate, state }) => ({ measurementId, replicate, state });
const idsOf = (scans) => scans.map(({ id }) => id).join();

/**
 * The reference: what truly happened at the bench, and what people have said since. It does not choose among the
 * answers that the design allows, such as which sample of a patient a scan joins. It says which answers are wrong.
 */
export class Model {
  /** By reading: `{path, bench, acquisition, claim}`. `claim` is whose a name, a barcode or a person says that it is. */
  files = new Map();
  /** By scan: the file that brought it. */
  origins = new Map();
  /** By scan: where it was before each correction that stands, and the scans that can only go back with it. */
  history = new Map();
  /** By sample: what was last signed. */
  signed = new Map();
  /** By a signature's comment: its sample. */
  signedSamples = new Map();
  /** Scans that have gained a copy. */
  recopied = new Set();
  /** By bench: the last barcode. */
  placements = new Map();
  /** The rows on the worklist, and those of each clearing. */
  worklist = [];
  cleared = new Map();
  /** Merged IDs, with those that were kept. */
  merged = new Map();
  mergedSamples = new Set();

  patientOf(id) {
    return this.merged.has(id) ? this.patientOf(this.merged.get(id)) : id;
  }

  dropOf = ({ id }) => this.origins.get(id).acquisition.drop;

  /** `moves` are the changes that a person asked for, by scan. Nothing else may move, or stop counting. */
  follow(before, after, { moves = new Map(), isUndo = false, isOneChange = false, replacing = [] }) {
    const partners = isOneChange ? [...moves.keys()] : [];
    const arrived = this.#followFiles(before, after);
    for (const was of before.scans.values()) {
      const [is, move] = [after.scans.get(was.id), moves.get(was.id)];
      must(is, `Scan ${was.id} is lost.`);
      const owner = after.ownerOf(was.id);
      if (move) {
        const found = { ...is, patient: this.patientOf(owner.patient), tube: owner.tube, sampleId: owner.id };
        const wanted = { ...move, patient: this.patientOf(move.patient ?? owner.patient) };
        for (const [key, value] of Object.entries(wanted))
          must(found[key] === value, `Scan ${was.id} should have ${key} ${value}, and has ${found[key]}.`);
        const history = this.history.get(was.id) ?? [];
        this.history.set(was.id, isUndo ? history.slice(0, -1) : [...history, { position: positionOf(was), partners }]);
        continue;
      }
      const earlier = before.ownerOf(was.id);
      must(
        is.measurementId === was.measurementId && is.replicate === was.replicate && owner.tube === earlier.tube,
        () => `Scan ${was.id} moved unasked.`,
      );
      must(this.patientOf(owner.patient) === this.patientOf(earlier.patient), () => `Scan ${was.id} changed hands.`);
      if (is.state === was.state) continue;
      const takesItsPlace = (scan) =>
        scan.measurementId === was.measurementId &&
        ((scan.replicate !== null && scan.replicate === was.replicate) ||
          this.origins.get(scan.id).stem === this.origins.get(was.id).stem);
      must(
        is.state === 'superseded' && (arrived.some(takesItsPlace) || replacing.includes(was.replicate)),
        `Scan ${was.id} became ${is.state}, though nothing took its place.`,
      );
    }
  }

  /** Answers the new scans. */
  #followFiles(before, after) {
    const arrived = [];
    for (const [id, file] of this.files) {
      const [was, is] = [before.readings.get(id), after.readings.get(id)];
      must(is && ['filed', 'waiting', 'dismissed'].includes(is.state), () => `${file.path} is lost: ${is?.state}.`);
      must((is.state === 'dismissed') === Boolean(file.isDismissed), () => `${file.path} is ${is.state} unasked.`);
      if (was?.state === 'filed') must(is.scanId === was.scanId, () => `${file.path} left its scan.`);
      if (is.state !== 'filed' || was?.state === 'filed') continue;
      const [scan, owner] = [after.scans.get(is.scanId), after.ownerOf(is.scanId)];
      const isNew = !this.origins.has(scan.id);
      if (isNew) this.#noteNewScan(before, after, file, scan, arrived);
      must(this.origins.get(scan.id).acquisition === file.acquisition, `${file.path} was merged with another scan.`);
      // A result uses the most precise file, so a copy may make it another result.
      if (!isNew) this.recopied.add(scan.id);
      const { claim } = file;
      // The rest of a film follows its first scans, wherever a person has put those, and not the last barcode.
      if (!claim || (file.isByBench && this.#continuesItsDrop(after, scan))) continue;
      const isOfTube = claim.sample === null || claim.sample === owner.tube || (!isNew && owner.tube === null);
      must(
        this.patientOf(claim.patient) === this.patientOf(owner.patient) && isOfTube,
        `${file.path} is of ${claim.patient} ${claim.sample}, and was filed under ${owner.patient} ${owner.tube}.`,
      );
    }
    must(after.scans.size === this.origins.size, 'A scan came from no file.');
    return arrived;
  }

  #continuesItsDrop(record, scan) {
    const isMate = (other) => other !== scan && this.origins.has(other.id) && this.dropOf(other) === this.dropOf(scan);
    return record.scansIn.get(scan.measurementId).some(isMate);
  }

  #noteNewScan(before, after, file, scan, arrived) {
    const twin = [...this.origins.values()].find(({ acquisition }) => acquisition === file.acquisition);
    must(!twin, `${file.path} and ${twin?.path} are one acquisition, and became two scans.`);
    this.origins.set(scan.id, file);
    arrived.push(scan);
    must(after.measurements.get(scan.measurementId).benchId === file.bench.id, `${file.path} went to another bench.`);
    const continuesItsDrop = this.#continuesItsDrop(after, scan);
    must(file.claim || continuesItsDrop, `Nothing says whose ${file.path} is, and it was filed.`);
    const joined = before.measurements.get(scan.measurementId);
    must(
      !joined || isOpen(joined) || continuesItsDrop || file.isAnswered,
      `${file.path} joined a closed measurement by itself.`,
    );
  }

  /** The drops among these scans that could give a spectrum, and those that surely do. */
  soundDrops(scans) {
    const drops = [...Map.groupBy(scans, this.dropOf)].filter(([drop]) => drop.kind !== 'faulty');
    return {
      possible: drops.map(([drop]) => drop),
      sure: drops.filter(([drop, own]) => own.length === drop.size).map(([drop]) => drop),
    };
  }

  noteSignature(record, id, { decision, comment, hadOutbox }) {
    const { patient, tube, call, measurementId } = record.samples.get(id);
    const scans = decision === 'released' ? record.counted(measurementId) : record.countedOfSample(id);
    const given = decision === 'released' ? call : null;
    this.signedSamples.set(comment, id);
    this.signed.set(id, { decision, comment, hadOutbox, patient, tube, call: given, scans, scanIds: idsOf(scans) });
  }
}
