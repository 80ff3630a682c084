import { hash } from 'node:crypto';
import { classModelOnly, type Model } from '../../../src-shared/learn/model.ts';
import { withOwnCalls } from '../../../src-shared/learn/validation/report.ts';
import { reportFacts } from './report-facts.ts';
import type { DescribedModel } from './requests.ts';

export function describeModel(given: Model, text = JSON.stringify(given)): DescribedModel {
  const model = classModelOnly(given);
  const { recipe, classes, simulated, heldOut, range, context, qualityLimits, positive, usualReplicates } = model;
  const report = withOwnCalls(model.report, heldOut);
  return {
    text,
    facts: {
      recipe: recipe.name,
      classes,
      positive,
      simulated,
      ...reportFacts(report),
      fitDigest: hash('sha256', JSON.stringify(model.pipeline)),
      technique: context?.technique ?? qualityLimits.technique,
      range,
      context: context ?? null,
      origin: null,
    },
    details: {
      usualReplicates,
      report,
      heldOut,
      steps: recipe.steps,
      classifier: recipe.classifier,
      paper: recipe.paper,
    },
  };
}
