import { at } from '@medalist/core';
import type { Outputs } from '@medalist/data';

/** About the least by which a float32 can fall short of 1. Probabilities nearer to 0 or 1 count as this. */
const LEAST_PROBABILITY = 1e-7;

export const logOf = (probability: number) => Math.log(Math.max(probability, LEAST_PROBABILITY));
export const logitOf = (probability: number) => logOf(probability) - logOf(1 - probability);
export const sigmoid = (logit: number) => 1 / (1 + Math.exp(-logit));

const BLOCK_LENGTH = 2048;

function addScaled(sums: Float64Array, values: Float32Array, factor: number): void {
  for (let index = 0; index < values.length; index++) sums[index] = (sums[index] ?? 0) + factor * (values[index] ?? 0);
}

/** By default the members count equally. */
export function meanOf(members: readonly Outputs[], weights: readonly number[] = members.map(() => 1)): Outputs {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const mean = new Float32Array(at(members, 0).length);
  // The weight search spends its time here. Sums for one block at a time stay in the cache.
  const sums = new Float64Array(Math.min(BLOCK_LENGTH, mean.length));
  for (let start = 0; start < mean.length; start += BLOCK_LENGTH) {
    const length = Math.min(BLOCK_LENGTH, mean.length - start);
    sums.fill(0);
    members.forEach((member, index) =>
      addScaled(sums, member.subarray(start, start + length), at(weights, index) / total),
    );
    mean.set(sums.subarray(0, length), start);
  }
  return mean;
}

/** Makes each row sum to 1, in place. A row of zeros favours no label. */
export function normaliseRows(values: Float32Array, width: number): Outputs {
  for (let start = 0; start < values.length; start += width) {
    let total = 0;
    for (let index = start; index < start + width; index++) total += values[index] ?? 0;
    for (let index = start; index < start + width; index++) {
      values[index] = total === 0 ? 1 / width : (values[index] ?? 0) / total;
    }
  }
  return values;
}

export function columnOf(values: Float32Array, column: number, width: number): Float32Array {
  const taken = new Float32Array(values.length / width);
  for (let row = 0; row < taken.length; row++) taken[row] = values[row * width + column] ?? NaN;
  return taken;
}

/** How many of the sorted values are below `value`, or with `orEqual` at most it. */
export function countBelow(sorted: ArrayLike<number>, value: number, orEqual = false): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    const other = sorted[middle] ?? NaN;
    if (other < value || (orEqual && other === value)) low = middle + 1;
    else high = middle;
  }
  return low;
}
