import type { Cohort } from '../cohort.ts';
import { predictorsOf, valuesBySample } from './cohort-values.ts';
import type { ClinicalValue, Predictor } from './predictors.ts';
import { type ColumnRole, namesWithRole, rolesOf } from './roles.ts';
import { type Subgroup, subgroupsOf } from './subgroups.ts';

/** A cohort's further columns, checked and read. */
export interface StudyVariables {
  roles: ColumnRole[];
  predictors: Predictor[];
  /** By sample number. */
  values: ClinicalValue[][];
  subgroups: Subgroup[];
}

export function studyVariables(cohort: Cohort): StudyVariables {
  const roles = rolesOf(cohort);
  const predictors = predictorsOf(cohort);
  return {
    roles,
    predictors,
    values: valuesBySample(cohort, predictors),
    subgroups: namesWithRole(roles, 'subgroup').flatMap((column) => subgroupsOf(cohort, column)),
  };
}
