import { MedalistError } from '@medalist/core';
import { type Column, readRows } from '@medalist/data';
import type { ClassifyColumns } from './description.ts';

/** A row of a user's file. */
export interface SourceRow {
  id: string;
  where: string;
  cell: (column: string) => string;
}

/** Passes rows through, and refuses a repeated id or a file without rows. */
export async function* withUniqueIds<Row extends { id: string; where: string }>(
  path: string,
  rows: AsyncIterable<Row>,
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

/** Streams a file's ids and the named columns, as text. */
export function readSourceRows(path: string, idColumn: string, names: readonly string[]): AsyncGenerator<SourceRow> {
  const columns: Record<string, Column> = Object.fromEntries(
    names.map((name) => [name, { kind: 'text', nullable: true }]),
  );
  columns[idColumn] = { kind: 'text' };
  async function* rows() {
    for await (const { values, where } of readRows(path, columns)) {
      const cell = (column: string) => String(values[column] ?? '');
      yield { id: cell(idColumn), where, cell };
    }
  }
  return withUniqueIds(path, rows());
}

/** The index of a row's label. `1.0` is `1`, as pandas saves a column that once held a gap. */
export function labelOf(row: SourceRow, { labelColumn, labelNames }: ClassifyColumns): number {
  const text = row.cell(labelColumn).trim();
  const label = labelNames.indexOf(labelNames.includes(text) ? text : text.replace(/^(\d+)\.0+$/, '$1'));
  if (label >= 0) return label;
  const found = text === '' ? 'is empty' : `holds ${JSON.stringify(text.slice(0, 60))}`;
  throw new MedalistError('input', `${row.where}: column "${labelColumn}" ${found}. Write ${labelNames.join(' or ')}.`);
}
