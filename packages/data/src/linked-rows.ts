import { at } from '@medalist/core';

export type Key = string | number;

/**
 * The sets of rows that share a value in any of the columns, directly or through other rows (union-find). A null
 * links its row to nothing.
 */
export function linkRows(rowCount: number, columns: readonly ArrayLike<Key | null>[]): number[][] {
  const parents = Int32Array.from({ length: rowCount }, (_, row) => row);
  function rootOf(start: number): number {
    let row = start;
    while (parents[row] !== row) {
      parents[row] = at(parents, at(parents, row));
      row = at(parents, row);
    }
    return row;
  }
  for (const column of columns) {
    const firstRows = new Map<Key, number>();
    for (let row = 0; row < rowCount; row++) {
      const key = at(column, row);
      if (key === null) continue;
      const first = firstRows.get(key);
      if (first === undefined) firstRows.set(key, row);
      else parents[rootOf(row)] = rootOf(first);
    }
  }
  const sets = new Map<number, number[]>();
  for (let row = 0; row < rowCount; row++) {
    const root = rootOf(row);
    const set = sets.get(root);
    if (set) set.push(row);
    else sets.set(root, [row]);
  }
  return [...sets.values()];
}
