import { at } from '@medalist/core';
import { rawOp, type Tensor, tf, withGradient } from '@medalist/engine';
import type { Layout } from './layout.ts';

/** The mean of each sequence's token states: [tokens, width] -> [sequences, width]. */
export function meanOfTokens(states: Tensor, layout: Layout): Tensor {
  if (layout.standIns) return layout.standIns.reduce(states, 'mean');
  const rows = tf.range(0, at(layout.firstTokens.shape, 0), 1, 'int32');
  const isMember = tf.cast(tf.equal(tf.expandDims(rows, 1), layout.rowOfToken), 'float32');
  return tf.div(tf.matMul(isMember, states), tf.maximum(tf.sum(isMember, 1, true), 1));
}

type Rows = Pick<Layout, 'rowOfToken' | 'firstTokens' | 'standIns'>;

const rowCountOf = ({ firstTokens }: Rows) => tf.scalar(at(firstTokens.shape, 0), 'int32');

/** Gives each token its sequence's value, and padding zeros: [sequences, ...] -> [tokens, ...]. */
export function spreadToTokens(values: Tensor, { rowOfToken }: Pick<Layout, 'rowOfToken'>): Tensor {
  const withZeros = tf.concat([tf.zerosLike(tf.slice(values, 0, 1)), values]);
  return tf.gather(withZeros, tf.add(rowOfToken, tf.scalar(1, 'int32')));
}

/** The sum of each sequence's token states: [tokens, ...] -> [sequences, ...]. */
export function sumOfTokens(states: Tensor, layout: Rows): Tensor {
  const { rowOfToken, standIns } = layout;
  if (standIns) return standIns.reduce(states, 'sum');
  return withGradient(
    [states],
    () => ({ value: rawOp('UnsortedSegmentSum', [states, rowOfToken, rowCountOf(layout)]), saved: { rowOfToken } }),
    (upstream, saved) => [spreadToTokens(upstream, saved)],
  );
}

/**
 * The largest of each sequence's token states, and zeros for an empty one: [tokens, width] -> [sequences, width].
 * Tokens that tie share the gradient equally, as in PyTorch's `amax`.
 */
export function maxOfTokens(states: Tensor, layout: Layout): Tensor {
  const { rowOfToken, firstTokens, standIns } = layout;
  if (standIns) return standIns.reduce(states, 'max');
  return withGradient(
    [states],
    () => {
      const largest = rawOp('UnsortedSegmentMax', [states, rowOfToken, rowCountOf(layout)]);
      const isEmpty = tf.less(tf.gather(rowOfToken, firstTokens), tf.scalar(0, 'int32'));
      const value = rawOp('SelectV2', [tf.expandDims(isEmpty, 1), tf.scalar(0), largest]);
      return { value, saved: { states, value, rows: { rowOfToken, firstTokens } } };
    },
    (upstream, saved) => {
      const isLargest = tf.cast(tf.equal(saved.states, spreadToTokens(saved.value, saved.rows)), 'float32');
      const share = tf.div(upstream, tf.maximum(sumOfTokens(isLargest, saved.rows), 1));
      return [tf.mul(isLargest, spreadToTokens(share, saved.rows))];
    },
  );
}
