// Losses that compare each output with its own true value. The caller masks unlabelled rows, and gives them a finite
// truth, because 0 times NaN is NaN.
import { type Tensor, tf } from '@medalist/engine';
import { describeTensor } from './labelled-rows.ts';

/** Broadcasting would quietly compare every row with every other. */
export function checkSameShape(outputs: Tensor, truth: Tensor): void {
  const fit = outputs.rank === 2 && tf.util.arraysEqual(outputs.shape, truth.shape);
  if (fit && outputs.dtype === 'float32' && truth.dtype === 'float32') return;
  throw new TypeError(
    'This loss takes float32 [rows, width] outputs and truth of the same shape, ' +
      `not ${describeTensor(outputs)} and ${describeTensor(truth)}.`,
  );
}

/**
 * PyTorch's `binary_cross_entropy_with_logits`, averaged over each row's labels.
 *
 * @param logits float32 [rows, labels]
 * @param truth float32 [rows, labels], from 0 to 1
 * @returns [rows], which the caller disposes of.
 */
export function binaryCrossEntropy(logits: Tensor, truth: Tensor): Tensor {
  checkSameShape(logits, truth);
  return tf.tidy(() => {
    // Two terms of one sign: softplus(x) - x * y would cancel for a large x.
    const whenTrue = tf.mul(truth, tf.softplus(tf.neg(logits)));
    const whenFalse = tf.mul(tf.sub(1, truth), tf.softplus(logits));
    return tf.mean(tf.add(whenTrue, whenFalse), 1);
  });
}

/**
 * PyTorch's `mse_loss` for each row.
 *
 * @param values float32 [rows, 1]
 * @param truth float32 [rows, 1]
 * @returns [rows], which the caller disposes of.
 */
export function squaredError(values: Tensor, truth: Tensor): Tensor {
  checkSameShape(values, truth);
  return tf.tidy(() => tf.mean(tf.square(tf.sub(values, truth)), 1));
}
