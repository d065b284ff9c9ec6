// A logarithmic opinion pool: the members' probabilities and the labels' shares of the rows, each raised to a fitted
// power, are multiplied. The shares' power undoes what balanced sampling or class weights did to the members.
import { at } from '@medalist/core';
import { countLabels, type Outputs, type Truth } from '@medalist/data';
import { z } from 'zod';
import { logOf } from './arithmetic.ts';
import type { Method } from './method.ts';
import { type Derivatives, minimise } from './newton.ts';

const PENALTY = 1;

/** `powers` has one for each member, then that of the shares. */
export const productState = z.object({ powers: z.array(z.number()), shares: z.array(z.number().positive()) });
type Product = z.infer<typeof productState>;

/** The logarithms of what is multiplied, each as [row, label]. */
interface Factors {
  logs: readonly Float32Array[];
  width: number;
}

function factorsOf(members: readonly Outputs[], shares: readonly number[]): Factors {
  const [width, logShares] = [shares.length, shares.map(Math.log)];
  const repeated = at(members, 0).map((_, cell) => logShares[cell % width] ?? NaN);
  return { logs: [...members.map((member) => member.map(logOf)), repeated], width };
}

function pooled({ logs, width }: Factors, powers: readonly number[]): Float64Array {
  const values = new Float64Array(at(logs, 0).length);
  logs.forEach((own, factor) => {
    const power = at(powers, factor);
    for (let cell = 0; cell < values.length; cell++) values[cell] = (values[cell] ?? 0) + power * (own[cell] ?? 0);
  });
  for (let start = 0; start < values.length; start += width) {
    let [highest, total] = [-Infinity, 0];
    for (let cell = start; cell < start + width; cell++) highest = Math.max(highest, values[cell] ?? 0);
    for (let cell = start; cell < start + width; cell++)
      total += values[cell] = Math.exp((values[cell] ?? 0) - highest);
    for (let cell = start; cell < start + width; cell++) values[cell] = (values[cell] ?? 0) / total;
  }
  return values;
}

/** Each row's mean of a factor's logarithms, under the probabilities. */
function expectations(logs: Float32Array, probabilities: Float64Array, width: number): Float64Array {
  return Float64Array.from({ length: logs.length / width }, (_, row) => {
    let sum = 0;
    for (let cell = row * width; cell < (row + 1) * width; cell++)
      sum += (probabilities[cell] ?? 0) * (logs[cell] ?? 0);
    return sum;
  });
}

/** Of the summed log loss, by the powers. */
function derivatives(factors: Factors, truth: Truth, powers: readonly number[]): Derivatives {
  const { logs, width } = factors;
  const probabilities = pooled(factors, powers);
  const means = logs.map((own) => expectations(own, probabilities, width));
  function covariance(first: number, second: number): number {
    const [a, b, meansOfA, meansOfB] = [at(logs, first), at(logs, second), at(means, first), at(means, second)];
    let sum = 0;
    for (let cell = 0; cell < a.length; cell++) sum += (probabilities[cell] ?? 0) * (a[cell] ?? 0) * (b[cell] ?? 0);
    return meansOfA.reduce((rest, mean, row) => rest - mean * (meansOfB[row] ?? 0), sum);
  }
  const lower = logs.map((_, first) => Array.from({ length: first + 1 }, (_, second) => covariance(first, second)));
  return {
    gradient: logs.map((own, factor) =>
      at(means, factor).reduce((sum, mean, row) => sum + mean - at(own, row * width + at(truth, row)), 0),
    ),
    hessian: logs.map((_, a) => logs.map((_, b) => at(at(lower, Math.max(a, b)), Math.min(a, b)))),
  };
}

export const product = {
  kinds: ['class'],
  minLabelledRows: 1,
  state: productState,
  async fit({ target, members, truth }) {
    const width = target.labelNames.length;
    // One more row of each label keeps a label without rows possible.
    const shares = countLabels(truth, width).map((count) => (count + 1) / (truth.length + width));
    const factors = factorsOf(members, shares);
    const penalties = factors.logs.map(() => PENALTY);
    return { shares, powers: await minimise((powers) => derivatives(factors, truth, powers), penalties) };
  },
  apply: ({ powers, shares }, { members }) => Float32Array.from(pooled(factorsOf(members, shares), powers)),
} satisfies Method<Product>;
