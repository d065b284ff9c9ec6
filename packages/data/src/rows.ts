import { convertCell } from './cells.ts';
import { type Columns, nameColumns, type NamedColumn, type Values } from './columns.ts';
import { explainFileError } from './file-errors.ts';
import { readerFor } from './formats.ts';

export interface Row<C extends Columns> {
  values: Values<C>;
  /** From 1: the line on which the row starts (CSV, JSONL), or its number (JSON array, Arrow, Parquet). */
  position: number;
  /** For messages, such as `train.csv, line 12`. */
  where: string;
}

/**
 * A file's columns, in order and as written. `wanted` finds a CSV header under a title; the file need not have them
 * all. A JSON file is read to its end, because a key may first appear in any row.
 */
export async function readColumnNames(path: string, wanted: readonly string[]): Promise<string[]> {
  const columns = wanted.map((header): NamedColumn => ({ kind: 'text', key: header, header }));
  try {
    return await (await readerFor(path)).readNames(path, columns);
  } catch (error) {
    throw explainFileError(error, path);
  }
}

/** Streams the declared columns of a CSV, TSV, JSONL, JSON, Arrow or Parquet file, whose extension gives its format. */
export async function* readRows<const C extends Columns>(path: string, columns: C): AsyncGenerator<Row<C>> {
  const named = nameColumns(columns);
  try {
    const reader = await readerFor(path);
    for await (const batch of reader.readDeclared(path, named)) {
      for (const { cells, position } of batch) {
        const where = `${path}, ${reader.unit} ${position}`;
        const values: Record<string, unknown> = {};
        named.forEach((column, index) => (values[column.key] = convertCell(cells[index], column, where)));
        yield { values: values as Values<C>, position, where };
      }
    }
  } catch (error) {
    throw explainFileError(error, path);
  }
}
