import { MedalistError } from '@medalist/core';
import { countClasses } from './checks.ts';

/** float32's epsilon, at which scikit-learn clips float32 probabilities, so that one sure miss is not infinite. */
const CLIP = 2 ** -23;

/** The mean of -ln(the probability of the row's label). Rows are taken to sum to 1. */
export function logLoss(labels: ArrayLike<number>, probabilities: ArrayLike<number>): number {
  const classCount = countClasses(labels, probabilities);
  let total = 0;
  for (let row = 0; row < labels.length; row++) {
    const probability = probabilities[row * classCount + (labels[row] ?? 0)] ?? NaN;
    // A mean of probabilities can pass 1 by rounding.
    if (!(probability >= 0 && probability <= 1.001)) {
      throw new MedalistError('input', `Log loss needs probabilities, but row ${row + 1} has ${probability}.`);
    }
    total -= Math.log(Math.min(Math.max(probability, CLIP), 1 - CLIP));
  }
  return total / labels.length;
}
