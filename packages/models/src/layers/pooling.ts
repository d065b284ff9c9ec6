import { at } from '@medalist/core';
import { type Tensor, tf } from '@medalist/engine';
import type { Layout } from './layout.ts';

/** The mean of each sequence's token states: [tokens, width] -> [sequences, width]. */
export function meanOfTokens(states: Tensor, layout: Layout): Tensor {
  const rows = tf.range(0, at(layout.firstTokens.shape, 0), 1, 'int32');
  const isMember = tf.cast(tf.equal(tf.expandDims(rows, 1), layout.rowOfToken), 'float32');
  return tf.div(tf.matMul(isMember, states), tf.maximum(tf.sum(isMember, 1, true), 1));
}
