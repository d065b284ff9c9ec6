// Labels that a fold's first model gives to rows without one. That model is shown nothing of the validation rows.
import { at, MedalistError } from '@medalist/core';
import { type Outputs, outputWidth, rowOf, type Target, truthWidth } from '@medalist/data';
import type { Dataset } from './dataset.ts';
import { reported } from './labels.ts';

/** The rows that may get a pseudo-label. */
export function findCandidates({ split, targets }: Dataset): number[] {
  const refuse = (cause: string) => new MedalistError('config', `pseudoLabelConfidence ${cause}, or leave it out.`);
  if (reported(targets).every(({ kind }) => kind === 'regression')) {
    throw refuse('needs labels to be sure of, and a number has no confidence. Predict a column of labels');
  }
  const rows = [...split.keys()].filter((row) => split[row] === 'test' || split[row] === 'unlabelled');
  if (rows.length === 0) throw refuse('needs rows to label. Add rows with an empty label to the training file');
  return rows;
}

/** One row's truth, if its outputs are sure enough. */
function sureTruth({ kind }: Target, outputs: Float32Array, confidence: number): number[] | undefined {
  if (kind === 'regression') return undefined;
  if (kind === 'class') {
    const best = Math.max(...outputs);
    return best >= confidence ? [outputs.indexOf(best)] : undefined;
  }
  const isSure = outputs.every((value) => Math.max(value, 1 - value) >= confidence);
  return isSure ? Array.from(outputs, Math.round) : undefined;
}

/** A copy of the dataset with those truths filled in, and the rows that got any. `outputs` are the reported targets'. */
export function addPseudoLabels<Config>(
  dataset: Dataset<Config>,
  { rows, outputs }: { rows: readonly number[]; outputs: readonly Outputs[] },
  confidence: number,
): { dataset: Dataset<Config>; rows: number[] } {
  const labelled = new Set<number>();
  const targets = dataset.targets.map((target) => {
    const index = reported(dataset.targets).indexOf(target);
    if (index < 0) return target;
    const truth = target.truth.slice();
    rows.forEach((row, place) => {
      const values = sureTruth(target, rowOf(at(outputs, index), place, outputWidth(target)), confidence);
      if (!values) return;
      truth.set(values, row * truthWidth(target));
      labelled.add(row);
    });
    return { ...target, truth };
  });
  return { dataset: { ...dataset, targets }, rows: rows.filter((row) => labelled.has(row)) };
}
