import { at } from '@medalist/core';
import { readRows } from '@medalist/data';
import { rocAuc } from '@medalist/metrics';
import type { ClassifyMetric, SubmissionFormat } from './description.ts';

/** ROC AUC of the second of two labels. */
export const binaryRocAuc: ClassifyMetric = {
  name: 'roc_auc',
  score(labels, scores) {
    if (new Set(Array.from(labels)).size < 2) return null;
    return rocAuc(
      labels,
      Float64Array.from({ length: labels.length }, (_, row) => at(scores, 2 * row + 1)),
    );
  },
};

/** Each id with the probability of the second of two labels. Reading takes any finite score, since only order counts. */
export function binaryProbabilityFormat(idColumn: string, scoreColumn: string): SubmissionFormat {
  return {
    header: [idColumn, scoreColumn],
    // Nine digits keep every float32 apart from its neighbours, so writing makes no ties.
    toRow: (id, probabilities) => [id, Number(at(probabilities, 1).toPrecision(9))],
    async *read(path) {
      const columns = {
        id: { kind: 'text', header: idColumn },
        score: { kind: 'number', header: scoreColumn },
      } as const;
      for await (const { values, where } of readRows(path, columns)) {
        yield { id: values.id, where, scores: [1 - values.score, values.score] };
      }
    },
  };
}
