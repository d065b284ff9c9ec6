// Newton's method for a smooth convex loss of a few weights, on ml-matrix.
import { at } from '@medalist/core';

export interface Derivatives {
  gradient: number[];
  hessian: number[][];
}

const MAX_STEPS = 50;
const MAX_HALVINGS = 20;
const LAST_STEP = 1e-6;

/** Minimises the loss plus `penalty * weight ** 2 / 2` for each weight, starting from zeros. */
export async function minimise(
  derivativesAt: (weights: readonly number[]) => Derivatives,
  penalties: readonly number[],
): Promise<number[]> {
  const { Matrix, solve } = await import('ml-matrix');
  function visit(weights: number[]) {
    const { gradient, hessian } = derivativesAt(weights);
    const slopes = gradient.map((slope, index) => slope + at(penalties, index) * at(weights, index));
    return { weights, slopes, hessian, steepness: Math.hypot(...slopes) };
  }

  let current = visit(penalties.map(() => 0));
  for (let round = 0; round < MAX_STEPS; round++) {
    const { weights, slopes, hessian, steepness } = current;
    const step = solve(Matrix.diag([...penalties]).add(hessian), Matrix.columnVector(slopes)).to1DArray();
    const moved = (share: number) => weights.map((weight, index) => weight - share * at(step, index));
    if (step.every((change) => Math.abs(change) < LAST_STEP)) return moved(1);
    // A whole step can overshoot a softmax's minimum by far. A short enough one always flattens the gradient.
    for (let halvings = 0; halvings <= MAX_HALVINGS; halvings++) {
      current = visit(moved(0.5 ** halvings));
      if (current.steepness < steepness) break;
    }
  }
  return current.weights;
}
