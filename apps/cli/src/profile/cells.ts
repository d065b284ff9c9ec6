import { type Column, readRows } from '@medalist/data';

/** How often each value occurs in a column. Cells are trimmed, and the empty ones are counted under ''. */
export type Counts = Map<string, number>;

export function addCount(counts: Counts, value: string, rows = 1): void {
  counts.set(value, (counts.get(value) ?? 0) + rows);
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

export const filled = (counts: Counts): Counts => new Map([...counts].filter(([value]) => value !== ''));

/** Streams some columns' cells as trimmed text, lists included. */
export async function* readCells(path: string, headers: readonly string[]): AsyncGenerator<string[]> {
  const columns = headers.map((header): Column => ({ kind: 'text', header, nullable: true, nested: true }));
  for await (const { values } of readRows(path, Object.fromEntries(columns.entries()))) {
    yield headers.map((_, index) => String(values[index] ?? '').trim());
  }
}

export const isInteger = (value: string) => /^[+-]?\d+(?:\.0+)?$/.test(value);

/** Also as a spreadsheet shows one, such as `$1,234.50`, `3,5` or `12%`. Reading then asks for the plain form. */
export const looksNumeric = (value: string) => /^[+-]?\p{Sc}?[.,]?\d[\d.,]*(?:e[+-]?\d+)?\s?[%\p{Sc}]?$/iu.test(value);

const ID_NAME = /(?:^|[\s_.-])(?:id|ID|Id|uuid|index)$|[a-z]I[dD]$|^Unnamed: \d+$/;

/** Whether no two rows share a value, in a way that measurements would not explain. */
export function holdsIds(name: string, counts: Counts): boolean {
  const values = [...filled(counts).keys()];
  if (values.length < 2 || values.some((value) => counts.get(value) !== 1)) return false;
  if (ID_NAME.test(name) || !values.some(looksNumeric)) return true;
  const first = Number(values[0]);
  return values.every((value, row) => Number(value) === first + row);
}
