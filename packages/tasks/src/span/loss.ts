import { at } from '@medalist/core';
import { HIDDEN, type Tensor, tf } from '@medalist/engine';
import { crossEntropy } from '@medalist/losses';

export interface SpanLogits {
  /** [tokens, 2]: that an answer starts, and that it ends, at each token. */
  span: Tensor;
  /** [rows, types] */
  type: Tensor;
}

/** Each is int32 [rows], and -1 for a row of padding. Starts and ends count in the batch's flat list of tokens. */
export interface SpanTargets {
  starts: Tensor;
  ends: Tensor;
  types: Tensor;
}

/**
 * [2]: the summed start, end and type cross-entropies of the windows with an answer, times `answerWeight`, and those
 * of the others. The loop divides each by its group's size in the whole step, so an empty group adds 0.
 */
export function spanLoss(
  logits: SpanLogits,
  { starts, ends, types }: SpanTargets,
  { rowOfToken, answerWeight }: { rowOfToken: Tensor; answerWeight: number },
): Tensor {
  const rows = tf.range(0, at(types.shape, 0), 1, 'int32');
  const isForeign = tf.cast(tf.notEqual(tf.expandDims(rows, 1), rowOfToken), 'float32');
  const hidden = tf.mul(isForeign, HIDDEN);
  const lossOf = (column: number, places: Tensor) =>
    crossEntropy(tf.add(tf.reshape(tf.slice(logits.span, [0, column], [-1, 1]), [1, -1]), hidden), places);
  const losses = tf.addN([lossOf(0, starts), lossOf(1, ends), crossEntropy(logits.type, types)]);
  const hasAnswer = tf.cast(tf.greater(types, tf.scalar(0, 'int32')), 'float32');
  return tf.stack([
    tf.mul(tf.sum(tf.mul(losses, hasAnswer)), answerWeight),
    tf.sum(tf.mul(losses, tf.sub(1, hasAnswer))),
  ]);
}
