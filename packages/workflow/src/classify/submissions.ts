// The usual layouts of a submission with one class target.
import { at } from '@medalist/core';
import { readRows } from '@medalist/data';
import { topLabels } from '@medalist/metrics';
import type { SubmissionFormat } from './description.ts';
import { cleanName } from './labels.ts';

/** Each id with the probability of label 1, of labels 0 and 1. Reading takes any finite score, since only order counts. */
export function binaryProbabilityFormat(idColumn: string, scoreColumn: string): SubmissionFormat {
  return {
    header: [idColumn, scoreColumn],
    // Nine digits keep every float32 apart from its neighbours, so writing makes no ties.
    toRow: (id, outputs) => [id, Number(at(at(outputs, 0), 1).toPrecision(9))],
    async *read(path) {
      const columns = {
        id: { kind: 'text', header: idColumn },
        score: { kind: 'number', header: scoreColumn },
      } as const;
      for await (const { values, where } of readRows(path, columns)) {
        yield { id: values.id, where, outputs: [new Map(Object.entries({ 0: 1 - values.score, 1: values.score }))] };
      }
    },
  };
}

/** Each id with its `count` likeliest labels, best first. More than one are parted by spaces. */
export function topLabelsFormat(idColumn: string, labelColumn: string, count = 1): SubmissionFormat {
  function scoresOf(cell: string): Map<string, number> {
    const scores = new Map<string, number>();
    const listed = count === 1 ? [cell.trim()] : cell.trim().split(/\s+/).slice(0, count);
    listed
      .map((text) => cleanName(text))
      .forEach((label, place) => {
        // A repeat earns nothing but uses up its place, under a name that no label can have.
        if (label !== '') scores.set(scores.has(label) ? `${label} ${place}` : label, 1 / (place + 1));
      });
    return scores;
  }
  return {
    header: [idColumn, labelColumn],
    toRow: (id, outputs, targets) => [
      id,
      topLabels(at(outputs, 0), count)
        .map((label) => at(at(targets, 0).labelNames, label))
        .join(' '),
    ],
    async *read(path) {
      const columns = {
        id: { kind: 'text', header: idColumn },
        labels: { kind: 'text', header: labelColumn, nullable: count > 1 },
      } as const;
      for await (const { values, where } of readRows(path, columns)) {
        yield { id: values.id, where, outputs: [scoresOf(values.labels ?? '')] };
      }
    },
  };
}
