import { at } from '@medalist/core';
import type { Truth } from '@medalist/data';
import type { Sequences } from '@medalist/train';
import { z } from 'zod';

/** What a model reads of some rows. Everything else refers to them by index. */
export interface ClassifyRows {
  /** For messages. */
  rowIds: readonly string[];
  /** One per encoder. */
  inputs: readonly Sequences[];
  /** Where a row may be several sequences: row i's are `windowStarts[i]` to `windowStarts[i + 1] - 1`. */
  windowStarts?: Int32Array | undefined;
  /** One per numeric feature, unscaled. */
  features: readonly Float32Array[];
  /** Each row's group, for a head that tells groups apart. */
  groups?: readonly string[] | undefined;
}

/** Training and test rows together. */
export interface LabelledRows extends ClassifyRows {
  /** One per target. */
  truths: readonly Truth[];
}

export const scaleSchema = z.object({ mean: z.number(), deviation: z.number().positive() });
export type Scale = z.infer<typeof scaleSchema>;

/** A column's mean and sample standard deviation over the training rows that have a value. A constant is only centred. */
export function fitScale(column: Float32Array, trainRows: readonly number[]): Scale {
  const values = trainRows.map((row) => at(column, row)).filter((value) => !Number.isNaN(value));
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length || 0;
  const squares = values.reduce((sum, value) => sum + (value - mean) ** 2, 0);
  return { mean, deviation: Math.sqrt(squares / (values.length - 1)) || 1 };
}
