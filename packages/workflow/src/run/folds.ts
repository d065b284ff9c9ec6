import { at, MedalistError } from '@medalist/core';
import { assignFolds, type Folds, foldsFromColumn, holdOut, readArrow, writeArrow } from '@medalist/data';
import { counted, formatCount } from '../cli/format.ts';
import type { RunSettings } from '../settings.ts';
import type { FoldId } from './layout.ts';

/** One row per training row. Those are also the first rows of `examples.arrow`. Fold -1 is never validated on. */
const FOLDS_SCHEMA = { id: 'text', fold: 'int32' } as const;

/** The rows of the training file, and then those of any validation file. */
export interface FoldedRows {
  ids: string[];
  /** What to spread evenly over the folds. */
  strata: string[];
  firstCopies: number[];
  /** What else must share a fold: rows with the same entry in either list. `keys` then stands for `firstCopies`. */
  links?: { groups: (number | null)[]; keys: number[] };
  givenFolds: { value: string; where: string }[];
  /** How many of the last rows come from a validation file. */
  validCount: number;
}

function singleSplit(foldOfRow: Int32Array) {
  const validated = foldOfRow.filter((fold) => fold === 0).length;
  const note = `One split: ${formatCount(validated)} of ${counted(foldOfRow.length, 'row')} are held out for validation.`;
  return { foldCount: 1, foldOfRow, rareClasses: [], notes: [note] };
}

function chooseFolds(training: FoldedRows, config: RunSettings): Folds<string> & { notes: string[] } {
  const { folds: foldCount, validShare: share } = config;
  const seed = config.foldSeed ?? config.seed;
  const rowCount = training.ids.length;
  if (training.validCount > 0) return singleSplit(new Int32Array(rowCount).fill(-1, 0, rowCount - training.validCount));
  const rows = { labels: training.strata, keys: training.firstCopies, ...training.links };
  if (config.foldColumn === null) {
    if (foldCount === 1) return singleSplit(holdOut({ ...rows, rowCount, share, seed }));
    return { ...assignFolds({ ...rows, rowCount, foldCount, seed }), notes: [] };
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

/** Gives each row a fold, with identical rows together, or as the user says. */
export async function writeStratifiedFolds(
  path: string,
  training: FoldedRows,
  { config, trainFile }: { config: RunSettings; trainFile: string },
): Promise<Folds<string> & { notes: string[] }> {
  const folds = chooseFolds(training, config);
  const { foldOfRow } = folds;
  const examples = { split: training.ids.map(() => 'train'), firstCopy: Int32Array.from(training.firstCopies) };
  if (splitRows(examples, foldOfRow, 0).trainRows.length === 0) {
    throw new MedalistError('input', `${trainFile}: every row is also in the validation file. Validate on other rows.`);
  }
  await writeArrow(path, { schema: FOLDS_SCHEMA }, [{ id: training.ids, fold: foldOfRow }]);
  return folds;
}

export async function readFolds(path: string): Promise<Int32Array> {
  return (await readArrow(path, FOLDS_SCHEMA)).columns.fold;
}

/** A fold's rows, as indices of examples. */
export type Split = Record<'trainRows' | 'validRows' | 'testRows', number[]>;

/** Rows that are in no fold always train, except for copies of a row being validated. */
export function splitRows(
  examples: { split: readonly string[]; firstCopy: Int32Array },
  foldOfRow: Int32Array,
  fold: FoldId,
): Split {
  const rows = [...examples.split.keys()];
  const validRows = rows.filter((row) => foldOfRow[row] === fold);
  const validated = new Set(validRows.map((row) => examples.firstCopy[row]));
  const trains = (row: number) =>
    (foldOfRow[row] ?? -1) < 0 ? !validated.has(examples.firstCopy[row]) : foldOfRow[row] !== fold;
  const isTest = (row: number) => examples.split[row] === 'test';
  const isLabelled = (row: number) => !isTest(row) && examples.split[row] !== 'unlabelled';
  return { trainRows: rows.filter((row) => isLabelled(row) && trains(row)), validRows, testRows: rows.filter(isTest) };
}
