// The shape checks that the metrics share.
import { MedalistError } from '@medalist/core';

/** The number of classes in `scores`, once every label is known to be one of them. */
export function countClasses(labels: ArrayLike<number>, scores: ArrayLike<number>): number {
  const classCount = scores.length / labels.length;
  if (!Number.isInteger(classCount) || classCount === 0) {
    throw new MedalistError(
      'input',
      `Cannot score ${labels.length} labels against ${scores.length} scores. ` +
        'Give at least one row, with a score for each class.',
    );
  }
  for (let row = 0; row < labels.length; row++) {
    const label = labels[row] ?? NaN;
    if (!Number.isInteger(label) || label < 0 || label >= classCount) {
      throw new MedalistError(
        'input',
        `Row ${row + 1} has label ${label}, but the classes are 0 to ${classCount - 1}. Score labelled rows only.`,
      );
    }
  }
  return classCount;
}

/** Throws unless there is one finite prediction for each finite true value. */
export function checkPairs(truth: ArrayLike<number>, predictions: ArrayLike<number>): void {
  if (truth.length === 0 || truth.length !== predictions.length) {
    throw new MedalistError(
      'input',
      `Cannot score ${truth.length} true values against ${predictions.length} predictions. ` +
        'Give at least one value, with a prediction for each.',
    );
  }
  for (let index = 0; index < truth.length; index++) {
    if (!Number.isFinite(truth[index]) || !Number.isFinite(predictions[index])) {
      throw new MedalistError(
        'input',
        `Value ${index + 1} is ${truth[index]} and its prediction is ${predictions[index]}. Both must be finite.`,
      );
    }
  }
}
