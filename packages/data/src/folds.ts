import { at, createRandom, MedalistError, shuffled } from '@medalist/core';
import { quote } from './columns.ts';
import { type Key, linkRows } from './linked-rows.ts';

/** More distinct values than this in a fold column mean that the wrong column was named. */
const MAX_GIVEN_FOLDS = 100;

/** What is known about the rows. Each list has one entry per row. */
export interface FoldRows<Label extends Key> {
  /** Classes to spread evenly. */
  labels?: ArrayLike<Label>;
  /** Rows of one group belong in one fold. A null is in no group. */
  groups?: ArrayLike<Key | null>;
  /** Equal for identical rows, which belong in one fold: their text, or a hash of it. */
  keys?: ArrayLike<Key>;
}

export interface Folds<Label extends Key> {
  foldCount: number;
  /** From 0 to `foldCount - 1`. */
  foldOfRow: Int32Array;
  /** The classes that some fold lacks. Their rows have folds like any others. */
  rareClasses: { label: Label; rowCount: number; foldCount: number }[];
}

interface ClassTally {
  id: number;
  rowCount: number;
  rowsInFold: Int32Array;
}

export function linkedSets(rowCount: number, { labels, groups, keys }: FoldRows<Key>): number[][] {
  if ([labels, groups, keys].some((column) => column && column.length !== rowCount)) {
    throw new RangeError(`Labels, groups and keys must each have one entry for each of the ${rowCount} rows.`);
  }
  return linkRows(
    rowCount,
    [groups, keys].filter((column) => column !== undefined),
  );
}

/** For messages about rows that cannot be split. */
export function describeSets(rowCount: number, setCount: number): string {
  return `${rowCount} rows${setCount < rowCount ? `, which form ${setCount} sets of grouped or identical rows` : ''}`;
}

function findRareClasses<Label extends Key>(labels: ArrayLike<Label>, foldOfRow: Int32Array, foldCount: number) {
  const classes = new Map<Label, { rowCount: number; folds: Set<number> }>();
  for (let row = 0; row < labels.length; row++) {
    const seen = classes.get(at(labels, row)) ?? { rowCount: 0, folds: new Set() };
    seen.rowCount++;
    seen.folds.add(at(foldOfRow, row));
    classes.set(at(labels, row), seen);
  }
  return [...classes]
    .map(([label, { rowCount, folds }]) => ({ label, rowCount, foldCount: folds.size }))
    .filter((summary) => summary.foldCount < foldCount);
}

/** Each row's class. Rows without labels are one class. */
function tallyClasses(labels: ArrayLike<Key> | undefined, rowCount: number, foldCount: number): ClassTally[] {
  const tallies = new Map<Key | undefined, ClassTally>();
  return Array.from({ length: rowCount }, (_, row) => {
    const label = labels?.[row];
    const tally = tallies.get(label) ?? { id: tallies.size, rowCount: 0, rowsInFold: new Int32Array(foldCount) };
    tallies.set(label, tally);
    tally.rowCount++;
    return tally;
  });
}

/** How far a set of rows can unbalance a fold: the sum of its squared shares of each class. */
function weightOf(rows: readonly number[], classOfRow: readonly ClassTally[]): number {
  if (rows.length === 1) return 1 / at(classOfRow, at(rows, 0)).rowCount ** 2;
  const counts = new Map<ClassTally, number>();
  for (const row of rows) counts.set(at(classOfRow, row), (counts.get(at(classOfRow, row)) ?? 0) + 1);
  return [...counts].reduce((sum, [tally, count]) => sum + (count / tally.rowCount) ** 2, 0);
}

/**
 * Seeded k-fold: stratified with `labels`, grouped with `groups`, or both. Sets of linked rows are placed heaviest
 * first, each in the fold where it adds least to the squared shares of the classes; among equals, the smallest fold.
 */
export function assignFolds<Label extends Key>(
  options: FoldRows<Label> & { rowCount: number; foldCount: number; seed: number },
): Folds<Label> {
  const { rowCount, foldCount, seed, labels } = options;
  if (!Number.isInteger(foldCount) || foldCount < 2) {
    throw new MedalistError('config', `Cannot make ${foldCount} folds. Ask for a whole number, 2 or more.`);
  }
  const sets = linkedSets(rowCount, options);
  if (sets.length < foldCount) {
    throw new MedalistError(
      'input',
      `Cannot make ${foldCount} folds from ${describeSets(rowCount, sets.length)}. Ask for fewer folds, or add rows.`,
    );
  }
  const classOfRow = tallyClasses(labels, rowCount, foldCount);
  // Taking equal weights class by class keeps fold sizes within one row when nothing is linked.
  const ordered = shuffled(sets, createRandom(seed, 'folds'))
    .map((rows) => ({ rows, weight: weightOf(rows, classOfRow), classId: at(classOfRow, at(rows, 0)).id }))
    .sort((a, b) => b.weight - a.weight || a.classId - b.classId);

  const foldOfRow = new Int32Array(rowCount);
  const sizes = new Int32Array(foldCount);
  for (const { rows } of ordered) {
    let best = 0;
    let bestCost = Infinity;
    for (let fold = 0; fold < foldCount; fold++) {
      let cost = 0;
      for (const row of rows) {
        const tally = at(classOfRow, row);
        cost += at(tally.rowsInFold, fold) / tally.rowCount ** 2;
      }
      if (cost < bestCost || (cost === bestCost && at(sizes, fold) < at(sizes, best))) [best, bestCost] = [fold, cost];
    }
    sizes[best] = at(sizes, best) + rows.length;
    for (const row of rows) {
      const { rowsInFold } = at(classOfRow, row);
      rowsInFold[best] = at(rowsInFold, best) + 1;
      foldOfRow[row] = best;
    }
  }
  return { foldCount, foldOfRow, rareClasses: findRareClasses(labels ?? [], foldOfRow, foldCount) };
}

export interface GivenFolds<Label extends Key> extends Folds<Label> {
  /** The column's value for each fold. */
  foldNames: string[];
  /** Rows whose group or identical rows lie in several folds, which flatters an out-of-fold score. */
  leakingRows: number[];
}

/** A user's own folds, numbered from 0 in the order of their values. `where` names a row in messages. */
export function foldsFromColumn<Label extends Key>(
  column: ArrayLike<Key | null>,
  options: FoldRows<Label> & { where?: (row: number) => string } = {},
): GivenFolds<Label> {
  const { labels, where = (row: number) => `Row ${row + 1}` } = options;
  const names = Array.from(column, (value, row) => {
    const name = String(value ?? '').trim();
    // Other tools write -1 for "always train on this row", which as a fold of its own would mean something else.
    if (name === '' || Number(name) < 0) {
      throw new MedalistError('input', `${where(row)}: ${quote(name)} is not a fold. Give every row one, such as 0.`);
    }
    return name.replace(/^(\d+)\.0+$/, '$1');
  });
  const foldNames = [...new Set(names)];
  if (foldNames.length < 2 || foldNames.length > MAX_GIVEN_FOLDS) {
    throw new MedalistError(
      'input',
      `The fold column needs 2 to ${MAX_GIVEN_FOLDS} different values, and has ${foldNames.length}. ` +
        'Check that it is the right column.',
    );
  }
  foldNames.sort(new Intl.Collator('en', { numeric: true }).compare);
  const foldOfRow = Int32Array.from(names, (name) => foldNames.indexOf(name));
  const leakingRows = linkedSets(names.length, options)
    .filter((rows) => rows.some((row) => foldOfRow[row] !== foldOfRow[at(rows, 0)]))
    .flat();
  const foldCount = foldNames.length;
  return {
    foldCount,
    foldOfRow,
    rareClasses: findRareClasses(labels ?? [], foldOfRow, foldCount),
    foldNames,
    leakingRows,
  };
}
