import { MedalistError } from '@medalist/core';
import { hasLabel, type Outputs, outputWidth, takeRows, type Target, type Truth, truthWidth } from '@medalist/data';

/** Predictions beside the truth, for rows that the model did not train on. */
export interface HeldOut {
  target: Target;
  truth: Truth;
  outputs: Outputs;
}

export function takeHeldOut({ target, truth, outputs }: HeldOut, rows: readonly number[]): HeldOut {
  return {
    target,
    truth: takeRows(truth, rows, truthWidth(target)),
    outputs: takeRows(outputs, rows, outputWidth(target)),
  };
}

/** The rows that have a label, after checking their outputs. */
export function labelledRows({ target, truth, outputs }: HeldOut): number[] {
  const width = outputWidth(target);
  const rowCount = truth.length / truthWidth(target);
  if (outputs.length !== rowCount * width) {
    throw new RangeError(`"${target.name}" has ${outputs.length} outputs for ${rowCount} rows of ${width}.`);
  }
  const isNumber = target.kind === 'regression';
  outputs.forEach((value, index) => {
    const row = Math.floor(index / width);
    // An average of probabilities may round to just above 1.
    if ((isNumber ? Number.isFinite(value) : value >= 0 && value < 1.001) || !hasLabel(target, truth, row)) return;
    throw new MedalistError(
      'input',
      `Row ${row + 1} of the predictions for "${target.name}" holds ${value}, which is not a ` +
        `${isNumber ? 'finite number' : 'probability'}. Predict these rows again.`,
    );
  });
  const rows = [...Array(rowCount).keys()].filter((row) => hasLabel(target, truth, row));
  if (rows.length === 0) {
    throw new MedalistError('input', `No validation row has a value for "${target.name}". Label more rows.`);
  }
  return rows;
}
