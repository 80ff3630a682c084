import type { Model } from '../../../src-shared/learn/model.ts';
import { overrideReasons } from '../../../src-shared/learn/validation/report.ts';
import type { DescribedModel } from './requests.ts';

export function describeModel(model: Model, text = JSON.stringify(model)): DescribedModel {
  const { recipe, classes, simulated, report, range, context, qualityLimits, positive, usualReplicates } = model;
  const { balancedAccuracy, auroc, intervals, calls } = report;
  return {
    text,
    facts: {
      recipe: recipe.name,
      classes,
      positive,
      simulated,
      objections: overrideReasons(report),
      technique: context?.technique ?? qualityLimits.technique,
      range,
      context: context ?? null,
      figures: { balancedAccuracy, interval: intervals.balancedAccuracy, auroc, callRate: calls.callRate.value },
      origin: null,
    },
    details: {
      usualReplicates,
      report,
      steps: recipe.steps,
      classifier: recipe.classifier,
      paper: recipe.paper,
    },
  };
}
