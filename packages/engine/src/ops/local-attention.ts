// Attention to the keys within a radius. On a long row, each block of `radius` queries meets only its own block of
// keys and the two beside it, so time and memory grow with the length and not with its square.
import { at } from '@medalist/core';
import { fuse } from '../recording/record.ts';
import { type Tensor, tf } from '../tfjs.ts';
import { attention, attentionGradient, type AttentionOperands, type AttentionTrace } from './attention.ts';
import type { Dropout } from './dropout.ts';
import { forProduct } from './precision.ts';

/** A bias that hides a key. Finite, so that an empty row's softmax is uniform rather than NaN. */
export const HIDDEN = -1e9;

/** Up to this many radii, whole rows cost less than copying keys and values into blocks. */
const MAX_WHOLE_RADII = 5;

export interface LocalTrace {
  context: Tensor;
  inner: AttentionTrace;
}

function grid(rows: number, columns: number, valueAt: (row: number, column: number) => number): number[][] {
  return Array.from({ length: rows }, (_, row) => Array.from({ length: columns }, (_, column) => valueAt(row, column)));
}

/** [queries, keys], where the first key lies `shift` places before the first query. */
function bandBias([queries, keys]: [number, number], radius: number, shift: number): Tensor {
  return tf.tensor(grid(queries, keys, (query, key) => (Math.abs(key - shift - query) > radius ? HIDDEN : 0)));
}

/** From [rows, heads, blocks, radius, headWidth] to `shape`, less the last block's overhang. */
function joinBlocks(x: Tensor, shape: number[]): Tensor {
  return tf.slice(tf.reshape(x, shape.with(2, -1)), 0, shape);
}

/** `attention`, with no limit if there is no `radius`. */
export function localAttention(
  { radius = Infinity, ...heads }: AttentionOperands & { radius?: number | undefined },
  keyBias: Tensor,
  mask: Dropout | undefined,
): LocalTrace {
  const length = at(heads.query.shape, 2);
  if (length <= MAX_WHOLE_RADII * radius) {
    const bias = length > radius + 1 ? tf.add(keyBias, bandBias([length, length], radius, 0)) : keyBias;
    const inner = attention(heads, bias, mask);
    return { context: inner.context, inner };
  }

  const blocks = Math.ceil(length / radius);
  const own = grid(blocks, radius, (block, slot) => block * radius + slot);
  const near = grid(blocks, 3 * radius, (block, slot) => (block - 1) * radius + slot);
  const mapped = (places: number[][], map: (place: number) => number) => places.map((block) => block.map(map));
  const clamp = (place: number) => Math.min(Math.max(place, 0), length - 1);
  const indexOf = (places: number[][]) => tf.tensor(mapped(places, clamp), undefined, 'int32');
  const [queries, keys] = [indexOf(own), indexOf(near)];
  const outside = tf.tensor(mapped(near, (place) => (place === clamp(place) ? 0 : HIDDEN)));
  const blockBias = tf.reshape(tf.add(tf.gather(keyBias, keys, 3), outside), [-1, 1, blocks, 1, 3 * radius]);
  const inner = attention(
    {
      query: tf.gather(heads.query, queries, 2),
      key: tf.gather(heads.key, keys, 2),
      value: tf.gather(heads.value, keys, 2),
    },
    tf.add(blockBias, bandBias([radius, 3 * radius], radius, radius)),
    mask,
  );
  return { context: joinBlocks(inner.context, heads.query.shape), inner };
}

/** Adds up the three copies of each block: x is [rows * heads, blocks, 3 * radius * headWidth]. */
const sumCopies = fuse(function sumBlockCopies(x: Tensor) {
  const [blocks, size] = [at(x.shape, 1), at(x.shape, 2) / 3];
  const padded = tf.pad(x, [
    [0, 0],
    [1, 1],
    [0, 0],
  ]);
  return forProduct(tf.addN([0, 1, 2].map((copy) => tf.slice(padded, [0, 2 - copy, copy * size], [-1, blocks, size]))));
});

export function localAttentionGradient({ inner }: LocalTrace, ofContext: Tensor): AttentionOperands {
  const { shape } = ofContext;
  const inBlocks = inner.context.shape;
  if (inBlocks.length === shape.length) return attentionGradient(inner, ofContext);
  const blocks = at(inBlocks, 2);
  const overhang = blocks * at(inBlocks, 3) - at(shape, 2);
  const padding = shape.map((_, axis): [number, number] => [0, axis === 2 ? overhang : 0]);
  const { query, key, value } = attentionGradient(inner, tf.reshape(tf.pad(ofContext, padding), inBlocks));
  const gathered = (x: Tensor) =>
    joinBlocks(sumCopies(tf.reshape(x, [at(shape, 0) * at(shape, 1), blocks, -1])), shape);
  return { query: joinBlocks(query, shape), key: gathered(key), value: gathered(value) };
}
