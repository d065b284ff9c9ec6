import { at } from '@medalist/core';
import { z } from 'zod';

/** One thing to predict of each row: one of its labels, any number of them, or a number. */
export const targetSchema = z.object({
  name: z.string(),
  kind: z.enum(['class', 'multi-label', 'regression']),
  /** Empty for a regression. */
  labelNames: z.array(z.string()).readonly(),
});

export type Target = z.infer<typeof targetSchema>;

/**
 * A target's known values, `truthWidth` per row: the label's index, 0 or 1 for each label, or the number. A row without
 * a label holds NaN throughout.
 */
export type Truth = Float32Array;

/** Predictions, `outputWidth` per row: a probability for each label, or the number. */
export type Outputs = Float32Array;

export const truthWidth = ({ kind, labelNames }: Target) => (kind === 'multi-label' ? labelNames.length : 1);
export const outputWidth = ({ kind, labelNames }: Target) => (kind === 'regression' ? 1 : labelNames.length);

export function rowOf(values: Float32Array, row: number, width: number): Float32Array {
  return values.subarray(row * width, (row + 1) * width);
}

/** Some rows of a flat table, in the order given. */
export function takeRows(values: Float32Array, rows: readonly number[], width: number): Float32Array {
  const taken = new Float32Array(rows.length * width);
  rows.forEach((row, place) => taken.set(rowOf(values, row, width), place * width));
  return taken;
}

export function hasLabel(target: Target, truth: Truth, row: number): boolean {
  return !Number.isNaN(truth[row * truthWidth(target)]);
}

/** How often each label of a class occurs. A row without a label counts for none. */
export function countLabels(labels: Iterable<number>, width: number): number[] {
  const counts = new Array<number>(width).fill(0);
  for (const label of labels) if (label >= 0) counts[label] = at(counts, label) + 1;
  return counts;
}
