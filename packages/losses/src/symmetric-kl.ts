// R-Drop's term (Liang et al. 2021): (KL(a || b) + KL(b || a)) / 2, with a gradient for both sides. It needs no labels,
// so the caller masks padding rows.
import { type Tensor, tf } from '@medalist/engine';
import { checkSameShape } from './element-wise.ts';

/** A class may be masked with -Infinity on both sides, and the difference of those is NaN. */
const LOWEST_LOG = -1e30;

/**
 * Between the softmax of each row of `logitsA` and that of `logitsB`.
 *
 * @param logitsA float32 [rows, classes], as is `logitsB`
 * @returns [rows], which the caller disposes of.
 */
export function symmetricKl(logitsA: Tensor, logitsB: Tensor): Tensor {
  checkSameShape(logitsA, logitsB);
  return tf.tidy(() => {
    const [logA, logB] = [tf.logSoftmax(logitsA), tf.logSoftmax(logitsB)];
    const logRatio = tf.sub(tf.maximum(logA, LOWEST_LOG), tf.maximum(logB, LOWEST_LOG));
    return tf.mul(tf.sum(tf.mul(tf.sub(tf.exp(logA), tf.exp(logB)), logRatio), 1), 0.5);
  });
}

/**
 * Between the sigmoids of each pair of logits, averaged over each row's labels.
 *
 * @param logitsA float32 [rows, labels], as is `logitsB`
 * @returns [rows], which the caller disposes of.
 */
export function symmetricBinaryKl(logitsA: Tensor, logitsB: Tensor): Tensor {
  checkSameShape(logitsA, logitsB);
  return tf.tidy(() => {
    const bothWays = tf.mul(tf.sub(tf.sigmoid(logitsA), tf.sigmoid(logitsB)), tf.sub(logitsA, logitsB));
    return tf.mul(tf.mean(bothWays, 1), 0.5);
  });
}
