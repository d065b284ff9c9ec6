import { MedalistError } from '@medalist/core';
import { type Column, readRows } from '@medalist/data';
import { type Cell, columnsOf, type TargetDescription } from './description.ts';

/** A row of a user's file. */
export interface SourceRow {
  id: string;
  where: string;
  cell: Cell;
}

/** Passes rows through, and refuses a repeated id or a file without rows. */
export async function* withUniqueIds<Row extends { id: string; where: string }>(
  path: string,
  rows: AsyncIterable<Row> | Iterable<Row>,
): AsyncGenerator<Row> {
  const seen = new Map<string, string>();
  for await (const row of rows) {
    const first = seen.get(row.id);
    if (first !== undefined) {
      throw new MedalistError(
        'input',
        `${row.where}: id ${JSON.stringify(row.id)} is already used at ${first}. Give each row its own id.`,
      );
    }
    seen.set(row.id, row.where);
    yield row;
  }
  if (seen.size === 0) throw new MedalistError('input', `${path} has no rows. Check that it is the right file.`);
}

/** Streams a file's ids, the named columns and those of the targets, as text. Without an id column, rows are numbered from 1. */
export function readSourceRows(
  path: string,
  idColumn: string | null,
  { columns: names, targets = [] }: { columns: readonly string[]; targets?: readonly TargetDescription[] },
): AsyncGenerator<SourceRow> {
  const columns: Record<string, Column> = Object.fromEntries(
    names.map((name) => [name, { kind: 'text', nullable: true }]),
  );
  for (const target of targets) {
    const nested = target.kind === 'multi-label';
    for (const name of columnsOf(target)) columns[name] = { kind: 'text', nullable: true, nested };
  }
  if (idColumn !== null) columns[idColumn] = { kind: 'text' };
  async function* rows() {
    let count = 0;
    for await (const { values, where } of readRows(path, columns)) {
      const cell = (column: string) => String(values[column] ?? '');
      yield { id: idColumn === null ? String(++count) : cell(idColumn), where, cell };
    }
  }
  return withUniqueIds(path, rows());
}
