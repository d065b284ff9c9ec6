import { MedalistError } from '@medalist/core';
import { type Tensor, tf } from '@medalist/engine';
import { labelRows } from './labelled-rows.ts';

export interface FocalOptions {
  /** How strongly rows that are already right are discounted. 0 is cross-entropy. */
  readonly gamma: number;
  readonly classWeights?: readonly number[];
}

/** For gamma < 1 the slope of x^gamma is infinite at 0, and a confident row has 1 - p = 0 in float32. */
const SMALLEST_MISS = 1e-20;

/**
 * Focal loss, -weight * (1 - p)^gamma * log(p), where p is the softmax probability of the row's label (Lin et al. 2017,
 * "Focal Loss for Dense Object Detection"). Shapes and labels are those of `crossEntropy`.
 */
export function focal(logits: Tensor, labels: Tensor, { gamma, classWeights }: FocalOptions): Tensor {
  if (!(Number.isFinite(gamma) && gamma >= 0)) {
    throw new MedalistError('config', `Focal loss's gamma must be 0 or more, not ${gamma}.`);
  }
  return tf.tidy(() => {
    const { labelLogProbability, labelWeight } = labelRows(logits, labels, classWeights);
    const miss = tf.maximum(tf.neg(tf.expm1(labelLogProbability)), SMALLEST_MISS);
    return tf.mul(tf.mul(tf.pow(miss, gamma), labelLogProbability), tf.neg(labelWeight));
  });
}
