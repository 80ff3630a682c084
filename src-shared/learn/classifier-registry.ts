import { dissimilarityClassifier } from './classifiers/dissimilarity.ts';
import { ensembleClassifier } from './classifiers/ensemble.ts';
import { ldaClassifier } from './classifiers/lda.ts';
import { naiveBayesClassifier } from './classifiers/naive-bayes.ts';
import { nearestNeighboursClassifier } from './classifiers/nearest-neighbours.ts';
import { plsDaClassifier } from './classifiers/pls-da.ts';
import { plsSvmClassifier } from './classifiers/pls-svm.ts';
import { randomForestClassifier } from './classifiers/random-forest.ts';
import { svmClassifier } from './classifiers/svm.ts';
import { gaussianProcessRegressor } from './regressors/gaussian-process.ts';
import { plsRegression } from './regressors/pls-regression.ts';
import { supportVectorRegression } from './regressors/svr.ts';
import type { Classifier } from './step.ts';

/** In the order in which the recipe editor offers them. */
export const CLASSIFIERS: Classifier[] = [
  plsDaClassifier,
  svmClassifier,
  plsSvmClassifier,
  ldaClassifier,
  nearestNeighboursClassifier,
  naiveBayesClassifier,
  randomForestClassifier,
  dissimilarityClassifier,
  ensembleClassifier,
  gaussianProcessRegressor,
  plsRegression,
  supportVectorRegression,
];
