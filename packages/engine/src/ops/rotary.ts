import { at } from '@medalist/core';
import { withGradient } from '../gradients.ts';
import { fuse } from '../recording/record.ts';
import { type Tensor, tf } from '../tfjs.ts';
import { forProduct } from './precision.ts';

/** x is [tokens, 3, heads, 2, headWidth / 2], and the others broadcast to it. */
const turn = fuse(function rotate({ x, cos, sin }: Record<'x' | 'cos' | 'sin', Tensor>) {
  return forProduct(tf.add(tf.mul(x, cos), tf.mul(tf.reverse(x, 3), sin)));
});

/**
 * Rotary positions for qkv [tokens, 3 * width]: in each head of the queries and keys, dimensions k and
 * k + headWidth / 2 turn by `angles` [tokens, headWidth / 2]. The gradient is the turn back.
 */
export function rotateQueriesAndKeys(qkv: Tensor, angles: Tensor): Tensor {
  const { shape } = qkv;
  const [tokens, half] = [at(angles.shape, 0), at(angles.shape, 1)];
  const turned = (x: Tensor, by: Tensor) => {
    // Values turn by zero, which spares taking them out and putting them back.
    const perPart = tf.mul(tf.reshape(by, [tokens, 1, 1, 1, half]), tf.tensor([1, 1, 0], [3, 1, 1, 1]));
    const sin = tf.mul(tf.sin(perPart), tf.tensor([-1, 1], [2, 1]));
    return tf.reshape(turn({ x: tf.reshape(x, [tokens, 3, -1, 2, half]), cos: tf.cos(perPart), sin }), shape);
  };
  return withGradient(
    [qkv],
    () => ({ value: turned(qkv, angles), saved: angles }),
    (upstream, saved) => [turned(upstream, tf.neg(saved))],
  );
}
