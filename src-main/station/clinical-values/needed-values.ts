import { group } from 'd3-array';
import type { NeededValue } from '../../../src-shared/api/clinical-values.ts';
import { identifierKey } from '../../../src-shared/identifiers.ts';
import { type Predictor, readValue, valueNamed } from '../../../src-shared/learn/variables/predictors.ts';
import { getAssay } from '../../store/assays.ts';
import { predictorsOfModel, valuesOfSample } from '../../store/clinical-values.ts';
import type { Database } from '../../store/database.ts';
import { getSample } from '../../store/samples.ts';
import { pinnedModel, testsOfSample } from '../../store/tests.ts';

/** Those of the models that screen it, and of any that could screen it again. A control has none. */
export function predictorsOfSample(db: Database, sampleId: number): Predictor[] {
  if (getSample(db, sampleId).controlLotId !== null) return [];
  const modelIds = testsOfSample(db, sampleId).flatMap(({ id, assayId, measurementId }) => [
    pinnedModel(db, id, measurementId) ?? null,
    getAssay(db, assayId).modelId,
  ]);
  return [...new Set(modelIds)].flatMap((modelId) => predictorsOfModel(db, modelId));
}

/** One for each name. Where models differ over a name, one that cannot read the sample's value speaks for it. */
export function neededValues(db: Database, sampleId: number): NeededValue[] {
  const predictors = predictorsOfSample(db, sampleId);
  const values = predictors.length > 0 ? valuesOfSample(db, sampleId) : [];
  return [...group(predictors, ({ name }) => identifierKey(name))].map(([name, namesakes]) => {
    const value = valueNamed(values, name) ?? null;
    return { predictor: namesakes.find((each) => readValue(each, value ?? '') === null) ?? namesakes[0], value };
  });
}
