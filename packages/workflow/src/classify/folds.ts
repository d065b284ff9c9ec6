import { at, MedalistError } from '@medalist/core';
import { assignFolds, type Folds, foldsFromColumn, readArrow, writeArrow } from '@medalist/data';
import type { Preparation } from '../app.ts';
import { counted } from '../cli/format.ts';
import type { FoldId } from '../run/layout.ts';
import type { RunSettings } from '../settings.ts';
import type { TrainingRows } from './examples.ts';

/** One row per row of the training file. Those are also the first rows of `examples.arrow`. */
const FOLDS_SCHEMA = { id: 'text', fold: 'int32' } as const;

function chooseFolds(training: TrainingRows, config: RunSettings): Folds<string> & { notes: string[] } {
  const rows = { labels: training.labels, keys: training.firstCopies };
  if (config.foldColumn === null) {
    const rowCount = training.ids.length;
    return { ...assignFolds({ ...rows, rowCount, foldCount: config.folds, seed: config.seed }), notes: [] };
  }
  const values = training.givenFolds.map(({ value }) => value);
  const folds = foldsFromColumn(values, { ...rows, where: (row) => at(training.givenFolds, row).where });
  const notes = [`Folds 0 to ${folds.foldCount - 1} are column "${config.foldColumn}": ${folds.foldNames.join(', ')}.`];
  if (folds.leakingRows.length > 0) {
    notes.push(
      `That column parts ${counted(folds.leakingRows.length, 'row')} from their identical copies, which flatters ` +
        `the score. The first has id ${at(training.ids, at(folds.leakingRows, 0))}.`,
    );
  }
  return { ...folds, notes };
}

/** Gives each training row a fold, stratified by label and with identical rows together, or as the user's column says. */
export async function writeFolds(
  path: string,
  training: TrainingRows,
  { config, trainFile }: { config: RunSettings; trainFile: string },
): Promise<Preparation> {
  if (new Set(training.labels).size < 2) {
    throw new MedalistError(
      'input',
      `${trainFile}: every row is labelled ${at(training.labels, 0)}. Add rows of another label to learn from.`,
    );
  }
  const { foldCount, foldOfRow, rareClasses, notes } = chooseFolds(training, config);
  await writeArrow(path, { schema: FOLDS_SCHEMA }, [{ id: training.ids, fold: foldOfRow }]);
  const rare = rareClasses.map(
    (found) =>
      `Rare label ${found.label}: ${counted(found.rowCount, 'row')}, in ${found.foldCount} of ${foldCount} folds.`,
  );
  return { foldCount, notes: [...notes, ...rare] };
}

export async function readFolds(path: string): Promise<Int32Array> {
  return (await readArrow(path, FOLDS_SCHEMA)).columns.fold;
}

/** A fold's rows, as indices of examples. Extra rows always train, except for copies of a row being validated. */
export function splitRows(
  examples: { split: readonly string[]; firstCopy: Int32Array },
  foldOfRow: Int32Array,
  fold: FoldId,
): { trainRows: number[]; validRows: number[]; testRows: number[] } {
  const rowsOf = (split: string) => [...examples.split.keys()].filter((row) => examples.split[row] === split);
  const validRows = rowsOf('train').filter((row) => foldOfRow[row] === fold);
  const validated = new Set(validRows.map((row) => examples.firstCopy[row]));
  const trainRows = [
    ...rowsOf('train').filter((row) => foldOfRow[row] !== fold),
    ...rowsOf('extra').filter((row) => !validated.has(examples.firstCopy[row])),
  ];
  return { trainRows, validRows, testRows: rowsOf('test') };
}
