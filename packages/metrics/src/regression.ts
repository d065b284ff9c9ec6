import { checkPairs } from './checks.ts';

export function meanAbsoluteError(truth: ArrayLike<number>, values: ArrayLike<number>): number {
  checkPairs(truth, values);
  let total = 0;
  for (let row = 0; row < truth.length; row++) total += Math.abs((truth[row] ?? NaN) - (values[row] ?? NaN));
  return total / truth.length;
}

/** The share of the truth's variance that the values explain, or null where it has none. */
export function rSquared(truth: ArrayLike<number>, values: ArrayLike<number>): number | null {
  checkPairs(truth, values);
  // Summed as distances from the first value, so that a constant truth gives exactly its own mean.
  const first = truth[0] ?? NaN;
  let offsets = 0;
  for (let row = 1; row < truth.length; row++) offsets += (truth[row] ?? NaN) - first;
  const mean = first + offsets / truth.length;
  let spread = 0;
  let error = 0;
  for (let row = 0; row < truth.length; row++) {
    const actual = truth[row] ?? NaN;
    spread += (actual - mean) ** 2;
    error += (actual - (values[row] ?? NaN)) ** 2;
  }
  return spread === 0 ? null : 1 - error / spread;
}
