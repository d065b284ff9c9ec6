import { at, MedalistError } from '@medalist/core';
import { assignFolds, type Folds, foldsFromColumn, holdOut, readArrow, writeArrow } from '@medalist/data';
import type { Preparation } from '../app.ts';
import { counted, formatCount } from '../cli/format.ts';
import type { FoldId } from '../run/layout.ts';
import type { RunSettings } from '../settings.ts';
import type { TrainingRows } from './examples.ts';

/** One row per training row. Those are also the first rows of `examples.arrow`. Fold -1 is never validated on. */
const FOLDS_SCHEMA = { id: 'text', fold: 'int32' } as const;

const REGRESSION_STRATA = 10;
/** With more rare labels than this, one note names the first few. */
const MAX_RARE_NOTES = 5;

/** What to spread evenly over the folds: a label, a set of labels, or the decile of a number. */
function strataOf({ kind, labels }: TrainingRows): string[] {
  if (kind !== 'regression') return labels.map((label) => label ?? '');
  const sorted = Float64Array.from(labels.filter((label) => label !== null)).sort();
  const edges = Array.from(
    { length: REGRESSION_STRATA },
    (_, edge) => sorted[Math.floor((edge * sorted.length) / REGRESSION_STRATA)] ?? 0,
  );
  return labels.map((label) => (label === null ? '' : String(edges.findLastIndex((edge) => edge <= Number(label)))));
}

function describeRare({ foldCount, rareClasses }: Folds<string>): string[] {
  const rare = rareClasses.filter(({ label }) => label !== '');
  const notes = rare.map(
    (found) =>
      `Rare label ${found.label}: ${counted(found.rowCount, 'row')}, in ${found.foldCount} of ${foldCount} folds.`,
  );
  if (rare.length <= MAX_RARE_NOTES) return notes;
  const some = rare.slice(0, MAX_RARE_NOTES).map(({ label }) => label);
  return [`${rare.length} labels are too rare to be in every fold, such as ${some.join(', ')}. See tables/split.csv.`];
}

function singleSplit(foldOfRow: Int32Array) {
  const validated = foldOfRow.filter((fold) => fold === 0).length;
  const note = `One split: ${formatCount(validated)} of ${counted(foldOfRow.length, 'row')} are held out for validation.`;
  return { foldCount: 1, foldOfRow, rareClasses: [], notes: [note] };
}

function chooseFolds(training: TrainingRows, config: RunSettings): Folds<string> & { notes: string[] } {
  const { seed, folds: foldCount, validShare: share } = config;
  const rowCount = training.ids.length;
  if (training.validCount > 0) return singleSplit(new Int32Array(rowCount).fill(-1, 0, rowCount - training.validCount));
  const rows = { labels: strataOf(training), keys: training.firstCopies };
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

/** Gives each training row a fold, stratified by label and with identical rows together, or as the user says. */
export async function writeFolds(
  path: string,
  training: TrainingRows,
  { config, trainFile }: { config: RunSettings; trainFile: string },
): Promise<Preparation> {
  const distinct = [...new Set(training.labels)].filter((label) => label !== null);
  if (distinct.length < 2) {
    const found = distinct.length === 0 ? 'no row has the first label' : `every row is labelled ${at(distinct, 0)}`;
    throw new MedalistError('input', `${trainFile}: ${found}. Add rows of another label to learn from.`);
  }
  const folds = chooseFolds(training, config);
  const { foldCount, foldOfRow } = folds;
  const examples = { split: training.ids.map(() => 'train'), firstCopy: Int32Array.from(training.firstCopies) };
  if (splitRows(examples, foldOfRow, 0).trainRows.length === 0) {
    throw new MedalistError('input', `${trainFile}: every row is also in the validation file. Validate on other rows.`);
  }
  await writeArrow(path, { schema: FOLDS_SCHEMA }, [{ id: training.ids, fold: foldOfRow }]);
  return { foldCount, notes: [...folds.notes, ...(training.kind === 'class' ? describeRare(folds) : [])] };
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
