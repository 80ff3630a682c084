import type { CohortColumn } from '../../../src-shared/api/cohorts.ts';
import { listed } from '../../../src-shared/formats/refusals.ts';
import { identifiesPerson } from '../../../src-shared/formats/tables/personal-columns.ts';
import type { Cohort } from '../../../src-shared/learn/cohort.ts';
import { columnValues, predictorOf } from '../../../src-shared/learn/variables/cohort-values.ts';
import { cellOf, rolesOf } from '../../../src-shared/learn/variables/roles.ts';
import { subgroupsOf } from '../../../src-shared/learn/variables/subgroups.ts';
import { isRefusal } from '../../../src-shared/refusal.ts';

const EXAMPLES = 4;

function refusalOf(attempt: () => unknown): string | undefined {
  try {
    attempt();
    return undefined;
  } catch (error) {
    if (isRefusal(error)) return error.message;
    throw error;
  }
}

/** A cohort's further columns, each with what training would say against it in each role. */
export const describeColumns = (cohort: Cohort): CohortColumn[] =>
  rolesOf(cohort).map(({ name, role }) => {
    const texts = new Set(cohort.rows.map((row) => cellOf(row, name).slice(0, 30)).filter(Boolean));
    return {
      name,
      role,
      examples: listed([...texts], EXAMPLES, '; '),
      identifiesPerson: identifiesPerson(name),
      problems: {
        predictor: refusalOf(() => columnValues(cohort, predictorOf(cohort, name))),
        subgroup: refusalOf(() => subgroupsOf(cohort, name)),
      },
    };
  });
