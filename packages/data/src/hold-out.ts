import { at, createRandom, MedalistError, shuffled } from '@medalist/core';
import { describeSets, type FoldRows, linkedSets } from './folds.ts';
import type { Key } from './linked-rows.ts';

interface ClassTally {
  rowCount: number;
  heldCount: number;
}

interface LinkedSet {
  rows: number[];
  counts: Map<ClassTally, number>;
}

function countClasses(sets: readonly number[][], labels: ArrayLike<Key> | undefined): LinkedSet[] {
  const tallies = new Map<Key | undefined, ClassTally>();
  return sets.map((rows) => {
    const counts = new Map<ClassTally, number>();
    for (const row of rows) {
      const tally = tallies.get(labels?.[row]) ?? { rowCount: 0, heldCount: 0 };
      tallies.set(labels?.[row], tally);
      tally.rowCount++;
      counts.set(tally, (counts.get(tally) ?? 0) + 1);
    }
    return { rows, counts };
  });
}

function leavesEveryClass({ counts }: LinkedSet): boolean {
  return [...counts].every(([tally, count]) => tally.heldCount + count < tally.rowCount);
}

/** What holding out a set adds to the classes' squared distances from their shares, each divided by the class's size. */
function imbalanceAdded({ counts }: LinkedSet, share: number): number {
  let added = 0;
  for (const [{ heldCount, rowCount }, count] of counts) {
    added += (count * (2 * (heldCount - share * rowCount) + count)) / rowCount;
  }
  return added;
}

/**
 * One seeded, stratified split: 0 for about `share` of the rows, to validate on, and -1 for the training rows. Linked
 * rows stay on one side, and every class keeps a training row.
 */
export function holdOut(options: FoldRows<Key> & { rowCount: number; share: number; seed: number }): Int32Array {
  const { rowCount, share, seed, labels } = options;
  if (!(share > 0 && share < 1)) {
    throw new MedalistError(
      'config',
      `Cannot hold out ${share} of the rows. Give a share between 0 and 1, such as 0.2.`,
    );
  }
  const sets = shuffled(countClasses(linkedSets(rowCount, options), labels), createRandom(seed, 'hold-out'));
  const wanted = share * rowCount;
  const sideOfRow = new Int32Array(rowCount).fill(-1);
  let heldCount = 0;
  function hold({ rows, counts }: LinkedSet) {
    for (const row of rows) sideOfRow[row] = 0;
    for (const [tally, count] of counts) tally.heldCount += count;
    heldCount += rows.length;
  }
  const nearsTotal = ({ rows }: LinkedSet) => heldCount + rows.length / 2 < wanted;

  // Each class is first filled up to its share. The shuffled order, unlike largest first, gives every size of set the
  // same chance, so that validation does not consist of the most repeated texts.
  const fits = ({ counts }: LinkedSet) =>
    [...counts].every(([tally, count]) => tally.heldCount + count <= share * tally.rowCount);
  for (const set of sets) if (fits(set) && leavesEveryClass(set)) hold(set);

  // Rounding down leaves the total short. It is made up one set per class at a time, least unbalancing first.
  let spare = sets;
  for (let before = -1; heldCount > before;) {
    before = heldCount;
    const ranked = spare
      .filter((set) => sideOfRow[at(set.rows, 0)] === -1 && nearsTotal(set) && leavesEveryClass(set))
      .map((set) => ({ set, cost: imbalanceAdded(set, share) }))
      .sort((a, b) => a.cost - b.cost);
    for (const { set, cost } of ranked) {
      if (nearsTotal(set) && imbalanceAdded(set, share) === cost) hold(set);
    }
    spare = ranked.map(({ set }) => set);
  }
  if (heldCount > 0) return sideOfRow;

  const [smallest] = sets.filter(leavesEveryClass).sort((a, b) => a.rows.length - b.rows.length);
  if (!smallest) {
    throw new MedalistError(
      'input',
      `Cannot take validation rows from ${describeSets(rowCount, sets.length)}: ` +
        'some class would have none left to train on. Add rows, so that a class has at least two unrelated ones.',
    );
  }
  hold(smallest);
  return sideOfRow;
}
