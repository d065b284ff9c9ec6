// The rows that a blend is scored on, and the checks that a member fits them.
import { at } from '@medalist/core';
import { assignFolds, type Outputs } from '@medalist/data';
import type { Dataset, LabelledTarget } from '../classify/dataset.ts';
import { reported } from '../classify/labels.ts';

const INNER_FOLDS = 5;

/** What the first run supplies. */
export interface Basis {
  /** As messages name the first run. */
  name: string;
  dataset: Dataset;
  /** The reported ones. */
  targets: LabelledTarget[];
  /** The validation rows of its finished folds, fold after fold, as indices of examples. */
  rows: number[];
  ids: string[];
  testIds: string[];
}

/** A member's outputs for each target, in the order of the basis. */
export interface Contribution {
  name: string;
  oof: Outputs[];
  /** Null for a file that came without its test predictions. */
  test: Outputs[] | null;
  /** In words, where it is known to have been cross-validated over other folds than the basis. */
  foldProblem: string | null;
}

export function toBasis(name: string, dataset: Dataset, finished: readonly number[]): Basis {
  const { ids, split, foldOfRow } = dataset;
  const rows = finished.flatMap((fold) => [...foldOfRow.keys()].filter((row) => foldOfRow[row] === fold));
  return {
    ...{ name, dataset, rows, targets: reported(dataset.targets) },
    ids: rows.map((row) => at(ids, row)),
    testIds: ids.filter((_, row) => split[row] === 'test'),
  };
}

/** Whether some other folds hold out the same sets of rows as the finished folds of the basis, under whatever names. */
export function hasSameFolds({ dataset, rows }: Basis, foldOfId: ReadonlyMap<string, string | number>): boolean {
  const theirsOf = (row: number) => foldOfId.get(at(dataset.ids, row));
  const oursOf = new Map(rows.map((row) => [theirsOf(row), dataset.foldOfRow[row]]));
  const finished = new Set(rows.map((row) => dataset.foldOfRow[row]));
  return (
    oursOf.size === finished.size &&
    dataset.foldOfRow.every((fold, row) => oursOf.get(theirsOf(row)) === (finished.has(fold) ? fold : undefined))
  );
}

export const differentFolds = (name: string, basis: Basis) => `${name} has different folds from ${basis.name}`;

/** The fold of each row of the basis: the run's own, or where one fold is all there is, folds within its rows. */
export function crossValidationFolds({ dataset, rows, targets }: Basis, seed: number) {
  const own = Int32Array.from(rows, (row) => at(dataset.foldOfRow, row));
  if (new Set(own).size > 1) return { foldOfRow: own, inner: false };
  const { kind, labels } = at(targets, 0);
  const keys = rows.map((row) => at(dataset.firstCopy, row));
  const { foldOfRow } = assignFolds({
    ...{ rowCount: rows.length, keys, seed },
    labels: rows.map((row) => (kind === 'regression' ? '' : (labels[row] ?? ''))),
    foldCount: Math.max(Math.min(INNER_FOLDS, new Set(keys).size), 2),
  });
  return { foldOfRow, inner: true };
}
