// How attention sees positions in the encoders whose embeddings have none.
import { at } from '@medalist/core';
import {
  addBias,
  distancesFor,
  type DistanceTables,
  dropout,
  type Dropout,
  gatherRows,
  project,
  type Tensor,
  tf,
  type Variable,
} from '@medalist/engine';
import type { EncoderConfig, Positions } from '../pretrained/config.ts';
import { addWeight, type Scope, within } from '../weights.ts';
import type { Layout } from './layout.ts';
import type { Linear } from './linear.ts';
import { createNorm, norm, type Norm } from './norm.ts';

const headWidthOf = ({ hiddenWidth, headCount }: EncoderConfig) => hiddenWidth / headCount;
const lengthsOf = ({ groups }: Layout) => groups.map(({ tokens }) => at(tokens.shape, 1));
const clamp = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);

export const distancesUpTo = (reach: number) => Array.from({ length: 2 * reach + 1 }, (_, index) => index - reach);

/** NEZHA's vectors for `distances` (the key's position less the query's): one more axis, of `headWidth`. */
export function sinusoids(distances: number[] | number[][], maxDistance: number, headWidth: number): Tensor {
  const table = new Float32Array((2 * maxDistance + 1) * headWidth).map((_, index) => {
    const [row, column] = [Math.floor(index / headWidth), index % headWidth];
    const angle = row / 10_000 ** ((column - (column % 2)) / headWidth);
    return column % 2 === 0 ? Math.sin(angle) : Math.cos(angle);
  });
  const rows = distances.flat().map((distance) => clamp(distance, -maxDistance, maxDistance) + maxDistance);
  const index = tf.tensor(
    rows,
    Array.isArray(distances[0]) ? [distances.length, distances[0].length] : undefined,
    'int32',
  );
  return tf.gather(tf.tensor(table, [2 * maxDistance + 1, headWidth]), index);
}

/** NEZHA's tables for each group of the layout. */
export function clippedTables(
  config: EncoderConfig,
  { maxDistance }: Positions<'clipped'>,
  layout: Layout,
): DistanceTables[] {
  if (layout.standIns) {
    const table = sinusoids(distancesUpTo(maxDistance), maxDistance, headWidthOf(config));
    return [{ keys: table, values: table }];
  }
  return lengthsOf(layout).map((length) => {
    const table = tf.expandDims(sinusoids(distancesFor(length), maxDistance, headWidthOf(config)));
    return { keys: table, values: table };
  });
}

/** DeBERTa's learned vector for each bucket of distances, which all layers share. */
export interface Buckets {
  positions: Positions<'bucketed'>;
  table: Variable;
  norm: Norm;
}

export function createBuckets(scope: Scope, config: EncoderConfig, positions: Positions<'bucketed'>): Buckets {
  return {
    positions,
    table: addWeight(within(scope, 'table'), 'matrix', [2 * positions.bucketCount, config.hiddenWidth]),
    norm: createNorm(within(scope, 'norm'), config.hiddenWidth, config.normEpsilon),
  };
}

/** The table's row for the query's position less the key's: exact when near, then on a log scale, then the last. */
export function bucketOf(distance: number, { bucketCount, maxDistance }: Positions<'bucketed'>): number {
  const exact = Math.floor(bucketCount / 2);
  const size = Math.abs(distance);
  // Rounded as PyTorch's float32 is, which decides where the quotient is all but a whole number.
  const log = (value: number) => Math.fround(Math.log(Math.fround(value / exact)));
  const far = exact + Math.ceil(Math.fround(Math.fround(log(size) / log(maxDistance - 1)) * (exact - 1)));
  return clamp(bucketCount + (size <= exact ? distance : Math.sign(distance) * far), 0, 2 * bucketCount - 1);
}

/** DeBERTa's tables for each group: the buckets that the layout reaches, through a layer's queries and keys. */
export function bucketedTables(
  { positions, table, norm: tableNorm }: Buckets,
  { config, qkv }: { config: EncoderConfig; qkv: Linear },
  { layout, mask }: { layout: Layout; mask: Dropout | undefined },
): DistanceTables[] {
  const { hiddenWidth, headCount } = config;
  const lengths = lengthsOf(layout);
  const farthest = layout.standIns ? Infinity : Math.max(...lengths) - 1;
  const [first, last] = [bucketOf(-farthest, positions), bucketOf(farthest, positions)];
  const vectors = dropout(norm(tableNorm, tf.slice(table.value(), first, last - first + 1)), mask);
  const withoutValues = (weights: Variable) => tf.slice(weights.value(), 0, 2 * hiddenWidth);
  const projected = addBias(project(vectors, withoutValues(qkv.weight)), withoutValues(qkv.bias));
  if (layout.standIns) {
    const [queries, keys] = tf.split(projected, 2, 1) as [Tensor, Tensor];
    return [{ queries, keys }];
  }
  const byHead = tf.reshape(projected, [-1, headWidthOf(config)]); // [buckets * 2 * heads, headWidth]
  const heads = tf.tensor([...Array(headCount).keys()], [headCount, 1, 1], 'int32');

  return lengths.map((length) => {
    const pick = (part: number, sign: number) => {
      const rowOf = (distance: number) => ((bucketOf(sign * distance, positions) - first) * 2 + part) * headCount;
      const rows = distancesFor(length).map((block) => block.map(rowOf));
      return gatherRows(byHead, tf.add(tf.tensor(rows, undefined, 'int32'), heads));
    };
    return { queries: pick(0, 1), keys: pick(1, -1) };
  });
}

/** ModernBERT's angles for each token: [tokens, headWidth / 2]. */
export function rotaryAngles(config: EncoderConfig, base: number, layout: Layout): Tensor {
  const half = headWidthOf(config) / 2;
  const frequencies = Array.from({ length: half }, (_, pair) => 1 / Math.fround(base ** Math.fround(pair / half)));
  return tf.mul(tf.expandDims(layout.positionOfToken, 1), frequencies);
}
