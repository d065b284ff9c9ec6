import { MedalistError } from '@medalist/core';
import { type Tensor, tf } from '@medalist/engine';
import { labelRows, zeroWithoutLabel } from './labelled-rows.ts';

export interface CrossEntropyOptions {
  readonly classWeights?: readonly number[];
  /** The share of the target that is spread evenly over all classes. */
  readonly smoothing?: number;
}

/**
 * PyTorch's `cross_entropy` with `reduction='none'` and `ignore_index=-1`.
 *
 * @param logits float32 [rows, classes]
 * @param labels int32 [rows], each a class or -1 for no loss. Their values are not read, so the caller checks the range.
 * @returns [rows], which the caller disposes of. Divide its sum by the label weight of the whole step.
 */
export function crossEntropy(logits: Tensor, labels: Tensor, options: CrossEntropyOptions = {}): Tensor {
  const { classWeights, smoothing = 0 } = options;
  if (!(smoothing >= 0 && smoothing <= 1)) {
    throw new MedalistError('config', `Label smoothing must be from 0 to 1, not ${smoothing}.`);
  }
  return tf.tidy(() => {
    const rows = labelRows(logits, labels, classWeights);
    const onLabel = tf.mul(rows.labelLogProbability, tf.mul(rows.labelWeight, smoothing - 1));
    if (smoothing === 0) return onLabel;
    const overClasses = tf.sum(tf.mul(rows.logProbabilities, tf.mul(rows.weights, -smoothing / rows.classes)), 1);
    return tf.add(onLabel, zeroWithoutLabel(overClasses, labels));
  });
}
