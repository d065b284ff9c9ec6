import { at } from '@medalist/core';
import * as metrics from '@medalist/metrics';
import type { ClassifyMetric } from './description.ts';

/** ROC AUC of the second of two labels. */
export const binaryRocAuc: ClassifyMetric = {
  name: 'roc_auc',
  score(labels, scores) {
    if (new Set(Array.from(labels)).size < 2) return null;
    return metrics.rocAuc(
      labels,
      Float64Array.from({ length: labels.length }, (_, row) => at(scores, 2 * row + 1)),
    );
  },
};

export const accuracy: ClassifyMetric = { name: 'accuracy', score: metrics.accuracy };
export const macroF1: ClassifyMetric = { name: 'macro_f1', score: metrics.macroF1 };
/** For a multi-label target. */
export const microF1: ClassifyMetric = { name: 'micro_f1', score: metrics.microF1 };
/** For a regression. */
export const rSquared: ClassifyMetric = { name: 'r2', score: metrics.rSquared };

export function meanAveragePrecisionAt(k: number): ClassifyMetric {
  return { name: `map@${k}`, score: (labels, scores) => metrics.meanAveragePrecisionAt(k, labels, scores) };
}
