import { at } from '@medalist/core';
import type { Sequences } from '@medalist/train';
import { z } from 'zod';

/** Training and test rows together. Everything else refers to them by index. */
export interface ClassifyRows {
  /** For messages. */
  rowIds: readonly string[];
  /** One per encoder. */
  inputs: readonly Sequences[];
  /** One per numeric feature, unscaled. */
  features: readonly Float32Array[];
  /** Indices into the label names; -1 where a row has no label. */
  labels: Int32Array;
}

export const featureScaling = z.array(z.object({ mean: z.number(), deviation: z.number().positive() }));
export type FeatureScaling = z.infer<typeof featureScaling>;

/** Each feature's mean and sample standard deviation over the training rows. A constant feature is only centred. */
export function fitScaling(features: readonly Float32Array[], trainRows: readonly number[]): FeatureScaling {
  return features.map((column) => {
    const mean = trainRows.reduce((sum, row) => sum + at(column, row), 0) / trainRows.length;
    const squares = trainRows.reduce((sum, row) => sum + (at(column, row) - mean) ** 2, 0);
    return { mean, deviation: Math.sqrt(squares / (trainRows.length - 1)) || 1 };
  });
}
