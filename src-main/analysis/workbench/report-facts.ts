import type { ClassFacts } from '../../../src-shared/api/models.ts';
import { overrideReasons, type ValidationReport } from '../../../src-shared/learn/validation/report.ts';

export function reportFacts(report: ValidationReport): Required<Pick<ClassFacts, 'rule' | 'objections' | 'figures'>> {
  const { classes, positive, balancedAccuracy, byClass, intervals, calls } = report;
  const k = classes.indexOf(positive);
  return {
    rule: calls.rule,
    objections: overrideReasons(report),
    figures: {
      ...calls.byClass[k],
      balancedAccuracy,
      interval: intervals.balancedAccuracy,
      auroc: byClass[k].auroc,
      callRate: calls.callRate.value,
    },
  };
}
