import { extent, group, groups } from 'd3-array';
import { findSpelling, identifierKey, labelOf } from '../../identifiers.ts';
import { Refusal } from '../../refusal.ts';
import { covers, interpolate } from '../../spectrum/resample.ts';
import { listSome, sampleKey, type Cohort, type CohortRow } from '../cohort.ts';
import { isQuantityModel, type Model } from '../model.ts';
import { indicesWhere } from '../rows.ts';
import { spectrumDigest } from '../validation/spectrum-digest.ts';
import { FEWEST_STANDARDS, transferIds } from './standard-ids.ts';

/** Such as "P07 (row 8, row 9)", for each sample among the rows. */
export function namedRows(rows: CohortRow[]): string {
  const named = groups(rows, sampleKey).map(
    ([, own]) => `${labelOf(own[0])} (${listSome(own.map(({ source }) => source))})`,
  );
  return listSome(named, '; ');
}

function withModelsLabels(model: Model, { quantity }: Cohort, rows: CohortRow[]): CohortRow[] {
  if (Boolean(quantity) !== isQuantityModel(model)) {
    const [its, cohorts] = quantity ? ['tells classes apart', 'reference values'] : ['measures a quantity', 'classes'];
    throw new Refusal(`The model ${its}, and this cohort has ${cohorts}.`);
  }
  if (isQuantityModel(model)) {
    const [trained, found] = [
      extent(model.heldOut, ({ reference }) => reference),
      extent(rows, ({ label }) => Number(label)),
    ].map((ends) => ends.join(' to '));
    if (found === trained) return rows;
    throw new Refusal(
      `The cohort's values run from ${found}, and the model was trained on ${model.quantity.name} from ${trained}. Give the values that trained it.`,
    );
  }
  const unknown = rows.filter(({ label }) => !findSpelling(model.classes, label));
  if (unknown.length === 0)
    return rows.map((row) => ({ ...row, label: findSpelling(model.classes, row.label) ?? row.label }));
  throw new Refusal(
    `The model knows only the classes ${model.classes.join(', ')}, and these have another: ${namedRows(unknown)}.`,
  );
}

/** The rows that trained the model, on its axis. The cohort may have grown since, but may have lost none of them. */
export function trainingCohort(model: Model, cohort: Cohort): Cohort {
  const axis = new Float64Array(model.axis);
  const spectra = covers({ x: cohort.axis }, model.range)
    ? cohort.spectra.map((y) => interpolate({ x: cohort.axis, y }, axis))
    : [];
  const digests = spectra.map(spectrumDigest);
  const [trained, given] = [new Set(model.trainingDigests), new Set(digests)];
  const lacking = model.trainingDigests.filter((digest) => !given.has(digest)).length;
  if (lacking > 0) {
    const others = cohort.rows.filter((_, row) => !trained.has(digests[row]));
    throw new Refusal(
      `This is not the cohort that trained the model: it lacks ${lacking} of the ${model.trainingDigests.length} training spectra.` +
        (others.length > 0 ? ` These were not among them: ${namedRows(others)}.` : ''),
    );
  }
  const kept = indicesWhere(digests.length, (row) => trained.has(digests[row]));
  const rows = withModelsLabels(
    model,
    cohort,
    kept.map((row) => cohort.rows[row]),
  );
  return { ...cohort, axis, rows, spectra: kept.map((row) => spectra[row]) };
}

export interface Match {
  /** The sample's rows in the cohort, and among the standards. */
  first: number[];
  second: number[];
}

const REPLICATE_NUMBER = /[\s._-]\d{1,2}$/;

/**
 * A standard may go by its transfer ID, by its patient and sample, or by either alone if that names one sample. A
 * replicate's number may follow.
 */
function samplesNamed({ rows }: Cohort): (standard: CohortRow) => number[][] {
  const samples = groups(rows.keys(), (row) => sampleKey(rows[row])).map(([, own]) => own);
  const by = (key: (row: CohortRow) => string): Map<string, number[][]> => group(samples, ([row]) => key(rows[row]));
  const ids = transferIds(rows);
  const [byId, byBoth, bySample, byPatient] = [
    by((row) => identifierKey(ids.get(sampleKey(row)) ?? '')),
    by(sampleKey),
    by((row) => identifierKey(row.sample)),
    by((row) => identifierKey(row.patient)),
  ];
  const alone = (id: string): number[][] | undefined =>
    byPatient.get(identifierKey(id)) ?? bySample.get(identifierKey(id)) ?? byId.get(identifierKey(id));
  return (standard) => {
    const { patient, sample } = standard;
    const exact =
      byBoth.get(sampleKey(standard)) ?? byBoth.get(sampleKey({ ...standard, sample: `${patient}/${sample}` }));
    return exact ?? (sample === patient ? (alone(patient) ?? alone(patient.replace(REPLICATE_NUMBER, ''))) : []) ?? [];
  };
}

export function matchStandards(cohort: Cohort, standards: Cohort): Match[] {
  const found = standards.rows.map(samplesNamed(cohort));
  const [unknown, unclear] = [(count: number) => count === 0, (count: number) => count > 1].map((test) =>
    standards.rows.filter((_, row) => test(found[row].length)),
  );
  if (unknown.length > 0) {
    throw new Refusal(
      `These standards are not among the samples that trained the model: ${namedRows(unknown)}. Give each the ID that it has in the cohort, or take it out.`,
    );
  }
  if (unclear.length > 0)
    throw new Refusal(
      `These patients have several samples in the cohort: ${namedRows(unclear)}. Add a "sample" column to the standards.`,
    );
  const matches = groups(found.keys(), (row) => found[row][0][0]).map(([, second]) => ({
    first: found[second[0]][0],
    second,
  }));
  const patients = new Set(matches.map(({ first }) => identifierKey(cohort.rows[first[0]].patient))).size;
  if (patients >= FEWEST_STANDARDS) return matches;
  throw new Refusal(
    `Too few standards: a transfer needs samples of at least ${FEWEST_STANDARDS} patients, and there ${patients === 1 ? 'is' : 'are'} ${patients}${patients > 0 ? `: ${namedRows(standards.rows)}` : ''}.`,
  );
}
