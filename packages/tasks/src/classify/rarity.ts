import { at } from '@medalist/core';
import type { Target, Truth } from '@medalist/data';

/** How many of the rows have each label of a class. */
export function countLabels({ labelNames }: Target, truth: Truth, rows: readonly number[]): number[] {
  const counts = labelNames.map(() => 0);
  for (const label of rows.map((row) => at(truth, row))) if (label >= 0) counts[label] = at(counts, label) + 1;
  return counts;
}

/** For a row, how many training rows share its label in the first class target. Without one, it counts as common. */
export function createLabelSize(targets: readonly Target[], truths: readonly Truth[], trainRows: readonly number[]) {
  const index = targets.findIndex(({ kind }) => kind === 'class');
  const truth = at(truths, index);
  const counts = countLabels(at(targets, index), truth, trainRows);
  const commonest = Math.max(...counts, 1);
  return (row: number): number => counts[at(truth, row)] ?? commonest;
}
