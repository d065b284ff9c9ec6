// What models say of each word, in memory and in `oof.arrow` and `test.arrow`.
import { at, MedalistError } from '@medalist/core';
import { readArrow, type TaggedDocument, writeArrow } from '@medalist/data';
import { columnsOfKind } from '../classify/examples.ts';
import { foldFiles, type FoldId, type RunFiles } from '../run/layout.ts';
import { documentsAt, listAt, rowsOfSplit, type TagDataset, validatedRows } from './dataset.ts';
import { classesOf } from './types.ts';

export interface WordProbabilities {
  /** `O`, the scored types, and the unscored ones. */
  classes: readonly string[];
  /** [words, classes + 1]. The last column is the probability that the word begins its entity, if it is in one. */
  values: Float32Array;
}

export function probabilityOf({ classes, values }: WordProbabilities, word: number, className: string): number {
  const column = classes.indexOf(className);
  return column < 0 ? 0 : at(values, word * (classes.length + 1) + column);
}

/** For each word of a labelled document, the probability that `values` gives its true class. */
export function labelProbabilities(dataset: TagDataset, row: number, values: Float32Array): Float32Array {
  const { classes = [], labelsUnscored = true } = dataset.labels[row] ?? {};
  const classCount = classesOf(dataset).length;
  return Float32Array.from(classes, (label, word) => {
    const start = word * (classCount + 1);
    const open =
      label === 0 && !labelsUnscored ? values.subarray(start + 1 + dataset.types.length, start + classCount) : [];
    return [...open].reduce((sum, value) => sum + value, at(values, start + label));
  });
}

/** Adds `weight` times one model's values for some documents to `sums`, which starts empty. */
export function addWeighted(sums: Float32Array[], part: readonly Float32Array[], weight: number): void {
  part.forEach((values, row) => {
    const sum = (sums[row] ??= new Float32Array(values.length));
    for (let index = 0; index < sum.length; index++) sum[index] = at(sum, index) + weight * at(values, index);
  });
}

const columnNames = (dataset: TagDataset) => [...classesOf(dataset).map((name) => `p_${name}`), 'begins'];

/** One row per document, and in each column a list with one number per word. */
export async function writeProbabilities(
  path: string,
  dataset: TagDataset,
  { rows, values }: { rows: readonly number[]; values: readonly Float32Array[] },
): Promise<void> {
  const names = columnNames(dataset);
  const schema: Record<string, 'text' | 'list<float32>'> = {
    id: 'text',
    ...columnsOfKind(names, 'list<float32>' as const),
  };
  const offsets = new Int32Array(rows.length + 1);
  values.forEach((own, place) => (offsets[place + 1] = at(offsets, place) + own.length / names.length));
  const columns = names.map((name, column) => {
    const flat = new Float32Array(at(offsets, rows.length));
    let next = 0;
    for (const own of values) {
      for (let index = column; index < own.length; index += names.length) flat[next++] = at(own, index);
    }
    return [name, { values: flat, offsets }] as const;
  });
  const id = documentsAt(dataset, rows).map((document) => document.id);
  await writeArrow(path, { schema }, [{ id, ...Object.fromEntries(columns) }]);
}

async function readProbabilities(path: string, dataset: TagDataset, documents: readonly TaggedDocument[]) {
  const names = columnNames(dataset);
  const ids = (await readArrow(path, { id: 'text' })).columns.id;
  const { columns } = await readArrow(path, columnsOfKind(names, 'list<float32>' as const));
  const rowOfId = new Map(ids.map((id, row) => [id, row]));
  return documents.map(({ id, starts }) => {
    const row = rowOfId.get(id);
    const values = new Float32Array(starts.length * names.length);
    names.forEach((name, column) => {
      const list = columns[name];
      const own = list && row !== undefined ? listAt(list, row) : undefined;
      // Sums in float32 can pass 1 by a little.
      if (own?.length !== starts.length || !own.every((value) => value >= 0 && value < 1.001)) {
        const problem = `id ${JSON.stringify(id)} lacks a probability for each of its words`;
        throw new MedalistError('run', `${path}: ${problem}. Restore the file, or train again.`);
      }
      own.forEach((value, word) => (values[word * names.length + column] = value));
    });
    return values;
  });
}

/** For `validatedRows(dataset, folds)`. */
export async function readOutOfFoldValues(run: RunFiles, dataset: TagDataset, folds: readonly number[]) {
  const byRow: Float32Array[] = [];
  for (const fold of folds) {
    const rows = validatedRows(dataset, [fold]);
    const values = await readProbabilities(foldFiles(run, fold).oof, dataset, documentsAt(dataset, rows));
    rows.forEach((row, place) => (byRow[row] = at(values, place)));
  }
  return validatedRows(dataset, folds).map((row) => at(byRow, row));
}

/** The mean of some models for the run's own test documents. */
export async function readTestValues(run: RunFiles, dataset: TagDataset, folds: readonly FoldId[]) {
  const documents = documentsAt(dataset, rowsOfSplit(dataset, 'test'));
  const sums: Float32Array[] = [];
  for (const fold of folds) {
    addWeighted(sums, await readProbabilities(foldFiles(run, fold).test, dataset, documents), 1 / folds.length);
  }
  return sums;
}
