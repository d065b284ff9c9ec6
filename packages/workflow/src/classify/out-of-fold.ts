import { at } from '@medalist/core';
import { type Outputs, outputWidth, rowOf, takeRows, type Truth, truthWidth } from '@medalist/data';
import { type Dataset, type LabelledTarget, takeTruth } from './dataset.ts';
import { splitRows } from '../run/folds.ts';
import { reported } from './labels.ts';
import { alignPredictions, readPredictions } from './predictions.ts';

/** The validation rows of some folds, fold after fold, with the truth and outputs of each reported target. */
export interface OutOfFold {
  rows: number[];
  truths: Truth[];
  outputs: Outputs[];
}

/** Pools what `outputsOf` gives for each fold's validation rows. */
async function pool(
  dataset: Dataset,
  folds: readonly number[],
  outputsOf: (fold: number, split: ReturnType<typeof splitRows>) => Promise<Outputs[]> | Outputs[],
): Promise<OutOfFold> {
  const targets = reported(dataset.targets);
  const splits = folds.map((fold) => splitRows(dataset, dataset.foldOfRow, fold));
  const rows = splits.flatMap(({ validRows }) => validRows);
  const outputs = targets.map((target) => new Float32Array(rows.length * outputWidth(target)));
  let done = 0;
  for (const [index, split] of splits.entries()) {
    const own = await outputsOf(at(folds, index), split);
    targets.forEach((target, place) => at(outputs, place).set(at(own, place), done * outputWidth(target)));
    done += split.validRows.length;
  }
  return { rows, truths: targets.map((target) => takeTruth(target, rows)), outputs };
}

export function readOutOfFold(dataset: Dataset, folds: readonly number[], fileOf: (fold: number) => string) {
  const targets = reported(dataset.targets);
  return pool(dataset, folds, async (fold, { validRows }) => {
    const source = fileOf(fold);
    const ids = validRows.map((row) => at(dataset.ids, row));
    return alignPredictions(ids, { source, ...(await readPredictions(source, targets)) }, targets);
  });
}

/** Each label's share of the rows, or their mean number. */
function meanTruth(target: LabelledTarget, rows: readonly number[]): Outputs {
  const labelled = rows.filter((row) => target.labels[row] !== null);
  const sums = new Float64Array(outputWidth(target));
  for (const row of labelled) {
    const truth = rowOf(target.truth, row, truthWidth(target));
    if (target.kind === 'class') sums[at(truth, 0)] = at(sums, at(truth, 0)) + 1;
    else truth.forEach((value, column) => (sums[column] = at(sums, column) + value));
  }
  return Float32Array.from(sums, (sum) => sum / Math.max(labelled.length, 1));
}

/** What a model that reads no text would predict. */
export function constantOutOfFold(dataset: Dataset, folds: readonly number[]) {
  return pool(dataset, folds, (_, { trainRows, validRows }) =>
    reported(dataset.targets).map((target) =>
      takeRows(
        meanTruth(target, trainRows),
        validRows.map(() => 0),
        outputWidth(target),
      ),
    ),
  );
}
