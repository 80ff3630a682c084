import { rollups } from 'd3-array';
import type { ModelCard, ModelSummary } from '../../../src-shared/api/models.ts';
import type { ValidationReport } from '../../../src-shared/learn/validation/report.ts';
import { getAssay, getProtocol } from '../../store/assays.ts';
import { listWatchedBenches } from '../../store/benches.ts';
import { getCohort } from '../../store/cohorts.ts';
import type { Database } from '../../store/database.ts';
import { countModelsTrainedOn, exclusionsOf, finishedChecks, getJob } from '../../store/jobs.ts';
import { getModel, getModelDetails, modelEvents, type StoredModel } from '../../store/models.ts';
import { whyModelIsUnverified } from '../screening/model-fitness.ts';

export function summariseModel(db: Database, model: StoredModel): ModelSummary & StoredModel {
  if (model.state === 'retired') return { ...model, unverified: [] };
  const protocol = getProtocol(db, getAssay(db, model.assayId).protocolId);
  const unverified = listWatchedBenches(db)
    .filter(({ assayId }) => assayId === model.assayId)
    .flatMap((bench) => {
      const cause = whyModelIsUnverified(db, model, protocol, bench);
      return cause ? [{ instrument: bench.instrument, cause }] : [];
    });
  return { ...model, unverified };
}

/** Choices that the manager made while looking at the same patients, which no validation of one recipe can see. */
function provenance(db: Database, { origin }: StoredModel): Pick<ModelCard, 'cohort' | 'warnings'> {
  if (!origin) return { cohort: null, warnings: [] };
  const excluded = exclusionsOf(getJob(db, origin.jobId));
  const exclusions = rollups(
    excluded,
    ({ length }) => length,
    ({ reason }) => reason,
  ).map(([reason, spectra]) => ({ reason, spectra }));
  const rivals = countModelsTrainedOn(db, origin.cohortId);
  const warnings = [
    rivals > 1 &&
      `${rivals} models were trained on this cohort. The best of several is partly lucky, so if this one was chosen for its score, confirm it on a new cohort.`,
    excluded.length > 0 &&
      `The manager excluded ${excluded.length} of the cohort's spectra. The figures say nothing of samples like those.`,
  ];
  return {
    cohort: { name: getCohort(db, origin.cohortId).name, exclusions },
    warnings: warnings.filter((warning) => warning !== false),
  };
}

/** A near miss needs no override, but should not pass unseen. */
function nearMisses({ classes, positive, calls }: ValidationReport): string[] {
  if (!calls.targetsMet) return [];
  const misses = classes.flatMap((label, k) =>
    (['sensitivity', 'specificity'] as const).flatMap((figure) => {
      const { value } = calls.byClass[k][figure];
      const isMiss = value !== null && value < calls.targets[figure] && (classes.length > 2 || label === positive);
      return isMiss ? [`${figure} for ${label} was ${Math.floor(1000 * value) / 10}%`] : [];
    }),
  );
  if (misses.length === 0) return [];
  return [
    `Among calls, ${misses.join(', and ')}: below the target, though too few patients were called to rule it out.`,
  ];
}

export function modelCardOf(db: Database, id: number): ModelCard {
  const model = getModel(db, id);
  const details = getModelDetails(db, id);
  const { cohort, warnings } = provenance(db, model);
  return {
    ...summariseModel(db, model),
    ...details,
    cohort,
    warnings: [
      ...new Set([...model.objections, ...details.report.warnings, ...nearMisses(details.report), ...warnings]),
    ],
    history: modelEvents(db, id),
    checks: finishedChecks(db, id),
  };
}
