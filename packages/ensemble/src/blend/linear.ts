// Logistic or ridge regression with scikit-learn's default penalty.
import { at } from '@medalist/core';
import { z } from 'zod';
import { sigmoid } from './arithmetic.ts';
import { type Derivatives, minimise } from './newton.ts';
import type { Features, SecondLevel } from './stack.ts';

const PENALTY = 1;
/** Keeps the intercept finite where every pair has the same answer. */
const INTERCEPT_PENALTY = 1e-6;

const model = z.object({ isNumber: z.boolean(), intercept: z.number(), coefficients: z.array(z.number()) });
type Linear = z.infer<typeof model>;

function predict({ isNumber, intercept, coefficients }: Linear, features: Features): Float64Array {
  const scores = new Float64Array(at(features, 0).length).fill(intercept);
  features.forEach((values, member) => {
    const coefficient = at(coefficients, member);
    for (let pair = 0; pair < scores.length; pair++)
      scores[pair] = (scores[pair] ?? 0) + coefficient * (values[pair] ?? 0);
  });
  return isNumber ? scores : scores.map(sigmoid);
}

function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += (a[index] ?? 0) * (b[index] ?? 0);
  return sum;
}

async function fit(features: Features, wanted: Float64Array, isNumber: boolean): Promise<Linear> {
  const columns = [wanted.map(() => 1), ...features];
  const modelOf = (weights: readonly number[]) => ({
    isNumber,
    intercept: at(weights, 0),
    coefficients: weights.slice(1),
  });
  function derivativesAt(weights: readonly number[]): Derivatives {
    const outputs = predict(modelOf(weights), features);
    const errors = outputs.map((output, pair) => output - (wanted[pair] ?? 0));
    const curvatures = outputs.map((output) => (isNumber ? 1 : output * (1 - output)));
    const hessian = columns.map((column) => {
      const weighted = column.map((value, pair) => value * (curvatures[pair] ?? 0));
      return columns.map((other) => dot(weighted, other));
    });
    return { gradient: columns.map((column) => dot(column, errors)), hessian };
  }
  return modelOf(await minimise(derivativesAt, [INTERCEPT_PENALTY, ...features.map(() => PENALTY)]));
}

export const linear: SecondLevel<Linear> = { minLabelledRows: 1, maxPairs: Infinity, model, fit, predict };
