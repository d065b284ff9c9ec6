import { MedalistError } from '@medalist/core';

/** A class's weight goes as 1 / count (`balanced`) or 1 / sqrt(count) (`sqrt`). */
export type ClassWeighting = 'balanced' | 'sqrt';

/**
 * One weight per class from its number of rows, scaled so that the mean weight over rows is 1. A class with no rows
 * gets 1: label smoothing reads every class's weight, so a large one would pull all predictions towards it.
 */
export function classWeights(counts: readonly number[], weighting: ClassWeighting): number[] {
  if (!counts.every((count) => Number.isFinite(count) && count >= 0)) {
    throw new MedalistError('config', `Class counts must be 0 or more, not [${counts.join(', ')}].`);
  }
  const power = weighting === 'balanced' ? 1 : 0.5;
  const present = counts.filter((count) => count > 0);
  const rows = present.reduce((total, count) => total + count, 0);
  const weightedRows = present.reduce((total, count) => total + count ** (1 - power), 0);
  return counts.map((count) => (count > 0 ? rows / weightedRows / count ** power : 1));
}
