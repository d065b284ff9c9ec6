import { at } from '@medalist/core';
import { countLabels, takeRows, type Target, type Truth } from '@medalist/data';

/** How many of the rows have each label of a class. */
export function countLabelsIn({ labelNames }: Target, truth: Truth, rows: readonly number[]): number[] {
  return countLabels(takeRows(truth, rows, 1), labelNames.length);
}

/** For a row, how many training rows share its label in the first class target. Without one, it counts as common. */
export function createLabelSize(targets: readonly Target[], truths: readonly Truth[], trainRows: readonly number[]) {
  const index = targets.findIndex(({ kind }) => kind === 'class');
  const truth = at(truths, index);
  const counts = countLabelsIn(at(targets, index), truth, trainRows);
  const commonest = Math.max(...counts, 1);
  return (row: number): number => counts[at(truth, row)] ?? commonest;
}
