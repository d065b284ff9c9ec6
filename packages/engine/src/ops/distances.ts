// Products between tokens and vectors that stand for distances, without a vector or a gather per pair of tokens.
//
// A row's tokens are cut into blocks. A block of B tokens meets only W = length + B distances, so one product gives
// [B, W] "by distance". Each of its rows is the wanted row shifted by one more place, and reading the same memory as
// rows of W - 1 undoes that (the skew of Huang et al., Music Transformer).
import { at } from '@medalist/core';
import { fuse } from '../recording/record.ts';
import { type Tensor, tf } from '../tfjs.ts';
import { sumRows } from './dense.ts';
import { forProduct } from './precision.ts';

/** Smaller blocks waste less of each product, and need more copies of the table. This many balance the two. */
function blockCountFor(length: number): number {
  let count = Math.max(1, Math.floor(Math.sqrt(length) / 7));
  while (length % count !== 0) count--;
  return count;
}

/**
 * The distances that a table for rows of `length` must hold, as [blocks][W]: the other token's position less that of
 * the block's own. A table is then [heads or 1, blocks, W, headWidth].
 */
export function distancesFor(length: number): number[][] {
  const size = length / blockCountFor(length);
  return Array.from({ length: length / size }, (_, block) =>
    Array.from({ length: length + size }, (_, column) => Math.max(1 - length, column - (block + 1) * size)),
  );
}

/** Each block of `x` times its part of `table`. A table of one part makes that a single large product. */
function multiply(x: Tensor, table: Tensor, { length, transposed }: { length: number; transposed: boolean }): Tensor {
  const [heads, blocks, width] = [at(table.shape, 0), at(table.shape, 1), at(table.shape, transposed ? 3 : 2)];
  if (heads * blocks === 1) return tf.matMul(tf.reshape(x, [-1, width]), tf.squeeze(table, [0, 1]), false, transposed);
  return tf.matMul(tf.reshape(x, [-1, heads, blocks, length / blocks, width]), table, false, transposed);
}

/** Each token of x [rows, heads, length, headWidth] times its block's vectors: [rows * heads * blocks, B * W]. */
export function byDistance(x: Tensor, table: Tensor): Tensor {
  const product = multiply(x, table, { length: at(x.shape, 2), transposed: true });
  return tf.reshape(product, [at(x.shape, 0) * at(x.shape, 1) * at(table.shape, 1), -1]);
}

/** The table's vectors, summed with these weights by distance: `shape` is [rows, heads, length, headWidth]. */
export function sumOverDistances(weights: Tensor, table: Tensor, shape: number[]): Tensor {
  return tf.reshape(multiply(weights, table, { length: at(shape, 2), transposed: false }), shape);
}

/** The gradient of `byDistance(x, table)` for a table that has every head. */
export function tableGradient(upstream: Tensor, x: Tensor, table: Tensor): Tensor {
  const rows = at(x.shape, 0);
  const inBlocks = (tensor: Tensor, axis: number) =>
    tf.reshape(tensor, [rows * at(table.shape, 0) * at(table.shape, 1), -1, at(table.shape, axis)]);
  const perRow = tf.matMul(inBlocks(upstream, 2), inBlocks(x, 3), true);
  return tf.reshape(rows === 1 ? perRow : sumRows(tf.reshape(perRow, [rows, -1])), table.shape);
}

/** From values by distance to values by pair, [rows, heads, own token, other token]. */
export function toPairs(values: Tensor, shape: number[]): Tensor {
  const length = at(shape, 2);
  const size = length / blockCountFor(length);
  const skewed = tf.reshape(tf.slice(values, [0, size]), [-1, size, length + size - 1]);
  return tf.reshape(tf.slice(skewed, 0, [-1, -1, length]), shape);
}

function swapInBlocks({ values, shape }: { values: Tensor; shape: number[] }): Tensor {
  const length = at(shape, 2);
  const blocks = tf.reshape(toPairs(values, shape), [at(shape, 0) * at(shape, 1), blockCountFor(length), -1, length]);
  return tf.transpose(blocks, [0, 1, 3, 2]);
}

const swapInBlocksFused = fuse(swapInBlocks);

/**
 * `toPairs` with each block transposed, which `joinSwapped` completes. Transposing a long row's matrix in one go
 * touches a new page of memory for each element, and takes several times as long.
 */
export function toSwappedBlocks(values: Tensor, shape: number[]): Tensor {
  return (blockCountFor(at(shape, 2)) > 1 ? swapInBlocksFused : swapInBlocks)({ values, shape });
}

/** [rows, heads, other token, own token] */
export function joinSwapped(blocks: Tensor, shape: number[]): Tensor {
  return tf.reshape(tf.transpose(blocks, [0, 2, 1, 3]), shape);
}

/**
 * The opposite of `toPairs`, with zeros at the distances that lead outside the row. Call it outside fused ops: XLA's
 * padding takes over twice as long as TensorFlow's copies.
 */
export function toDistances(pairs: Tensor): Tensor {
  const length = at(pairs.shape, 2);
  const size = length / blockCountFor(length);
  const zeros = (rows: number, columns: number) => forProduct(tf.fill([rows, columns], 0));
  const rows = pairs.size / length;
  const skewed = tf.concat([tf.reshape(pairs, [rows, length]), zeros(rows, size - 1)], 1);
  return tf.concat([zeros(rows / size, size), tf.reshape(skewed, [rows / size, -1])], 1);
}
