import { HIDDEN, type Tensor, tf } from '@medalist/engine';
import { binaryCrossEntropy, crossEntropy, focal } from '@medalist/losses';
import type { ClassCounts } from './rows.ts';
import type { TagSettings } from './settings.ts';

/** Each is [tokens]. Special tokens and padding have no weight. */
export interface PieceTargets {
  /** int32 */
  classes: Tensor;
  weights: Tensor;
  begins: Tensor;
  /** 1 where class 0 stands for the unscored types too. */
  isOpen: Tensor;
}

const columns = (logits: Tensor, from: number, count: number) => tf.slice(logits, [0, from], [-1, count]);

/** In the open rows, class 0 takes over the probability of the unscored types. */
function mergeUnscored(logits: Tensor, isOpen: Tensor, { scored, unscored }: ClassCounts): Tensor {
  const [outside, others] = [columns(logits, 0, 1), columns(logits, 1 + scored, unscored)];
  const open = tf.expandDims(isOpen, 1);
  const hiddenUnlessOpen = tf.add(others, tf.mul(tf.sub(1, open), HIDDEN));
  // The first logit less its log-softmax is the log of the summed exponentials.
  const merged = tf.sub(outside, columns(tf.logSoftmax(tf.concat([outside, hiddenUnlessOpen], 1)), 0, 1));
  return tf.concat([merged, columns(logits, 1, scored), tf.add(others, tf.mul(open, HIDDEN))], 1);
}

/**
 * The weighted sum over pieces of the loss of their class and, within entities, of whether their word begins one. The
 * two together are the likelihood of a BIO tag, but every type shares what is learned about beginnings.
 */
export function tagLoss(
  logits: Tensor,
  { classes, weights, begins, isOpen }: PieceTargets,
  options: ClassCounts & Pick<TagSettings, 'loss' | 'focalGamma'>,
): Tensor {
  const classCount = 1 + options.scored + options.unscored;
  const ofClasses = options.unscored > 0 ? mergeUnscored(logits, isOpen, options) : columns(logits, 0, classCount);
  const classLoss =
    options.loss === 'focal'
      ? focal(ofClasses, classes, { gamma: options.focalGamma })
      : crossEntropy(ofClasses, classes);
  const inEntity = tf.cast(tf.greater(classes, tf.scalar(0, 'int32')), 'float32');
  const beginLoss = binaryCrossEntropy(columns(logits, classCount, 1), tf.expandDims(begins, 1));
  return tf.sum(tf.mul(tf.add(classLoss, tf.mul(beginLoss, inEntity)), weights));
}

/** [tokens, width]: the classes' probabilities, then that of a beginning. */
export function toProbabilities(logits: Tensor, { scored, unscored }: ClassCounts): Tensor {
  const classCount = 1 + scored + unscored;
  return tf.concat([tf.softmax(columns(logits, 0, classCount)), tf.sigmoid(columns(logits, classCount, 1))], 1);
}
