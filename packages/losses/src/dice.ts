import { MedalistError } from '@medalist/core';
import { type Tensor, tf } from '@medalist/engine';
import { labelRows, zeroWithoutLabel } from './labelled-rows.ts';

export interface DiceOptions {
  /** How strongly probabilities near 1 are discounted. The loss is lowest near p = 1 / (1 + alpha). */
  readonly alpha: number;
  /** Smoothing, added above and below the line. */
  readonly gamma: number;
}

/** For alpha < 1 the slope of x^alpha is infinite at 0, and below this bound float32's 1 - p is mostly rounding. */
const SMALLEST_MISS = 1e-6;

/**
 * Self-adjusting Dice loss in its squared form (Li et al. 2020, "Dice Loss for Data-imbalanced NLP Tasks"): the sum over
 * classes of 1 - (2qy + gamma) / (q^2 + y + gamma), where q = (1 - p)^alpha * p, p is the softmax probability and y is 1
 * for the row's label. Shapes and labels are those of `crossEntropy`.
 */
export function selfAdjustingDice(logits: Tensor, labels: Tensor, { alpha, gamma }: DiceOptions): Tensor {
  if (!(Number.isFinite(alpha) && alpha >= 0)) {
    throw new MedalistError('config', `Dice loss's alpha must be 0 or more, not ${alpha}.`);
  }
  if (!(Number.isFinite(gamma) && gamma > 0)) {
    throw new MedalistError('config', `Dice loss's gamma must be above 0, not ${gamma}.`);
  }
  return tf.tidy(() => {
    const { logProbabilities, isLabel } = labelRows(logits, labels);
    const truth = tf.cast(isLabel, 'float32');
    const miss = tf.maximum(tf.neg(tf.expm1(logProbabilities)), SMALLEST_MISS);
    const adjusted = tf.mul(tf.pow(miss, alpha), tf.exp(logProbabilities));
    // The same term over one denominator, where nothing cancels.
    const terms = tf.div(tf.square(tf.sub(adjusted, truth)), tf.add(tf.square(adjusted), tf.add(truth, gamma)));
    return zeroWithoutLabel(tf.sum(terms, 1), labels);
  });
}
