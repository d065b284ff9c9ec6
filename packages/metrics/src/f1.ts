import { at, MedalistError } from '@medalist/core';
import { checkPairs, countClasses } from './checks.ts';
import { bestLabel } from './ranking.ts';

/** A ratio whose denominator is 0 is 0, as in scikit-learn. */
export interface ClassScores {
  precision: number;
  recall: number;
  f1: number;
  /** The number of rows that have the class as their label. */
  support: number;
}

interface Counts {
  right: number;
  predicted: number;
  support: number;
}

export const ratio = (part: number, whole: number) => (whole === 0 ? 0 : part / whole);
const f1Of = ({ right, predicted, support }: Counts) => ratio(2 * right, predicted + support);

function countByClass(labels: ArrayLike<number>, scores: ArrayLike<number>): Counts[] {
  const classCount = countClasses(labels, scores);
  const counts = Array.from({ length: classCount }, () => ({ right: 0, predicted: 0, support: 0 }));
  for (let row = 0; row < labels.length; row++) {
    const label = at(labels, row);
    const best = bestLabel(scores, row, classCount);
    at(counts, label).support++;
    if (best >= 0) at(counts, best).predicted++;
    if (best === label) at(counts, label).right++;
  }
  return counts;
}

/** One entry for each class of `scores`, judging each row by its first class. */
export function perClassScores(labels: ArrayLike<number>, scores: ArrayLike<number>): ClassScores[] {
  return countByClass(labels, scores).map((counts) => ({
    precision: ratio(counts.right, counts.predicted),
    recall: ratio(counts.right, counts.support),
    f1: f1Of(counts),
    support: counts.support,
  }));
}

/** The mean F1 of the classes that are some row's label or prediction, as in scikit-learn. */
export function macroF1(labels: ArrayLike<number>, scores: ArrayLike<number>): number {
  const present = countByClass(labels, scores).filter(({ predicted, support }) => predicted + support > 0);
  return present.reduce((total, counts) => total + f1Of(counts), 0) / present.length;
}

/** F1 over every row and label of a multi-label target. A probability of 0.5 or more predicts the label. */
export function microF1(truth: ArrayLike<number>, probabilities: ArrayLike<number>): number {
  checkPairs(truth, probabilities);
  const counts = { right: 0, predicted: 0, support: 0 };
  for (let index = 0; index < truth.length; index++) {
    const actual = truth[index];
    if (actual !== 0 && actual !== 1) {
      throw new MedalistError('input', `Micro F1 needs true values of 0 or 1, but value ${index + 1} is ${actual}.`);
    }
    const predicted = (probabilities[index] ?? 0) >= 0.5 ? 1 : 0;
    counts.right += actual * predicted;
    counts.predicted += predicted;
    counts.support += actual;
  }
  return f1Of(counts);
}
