import { extname } from 'node:path';
import { MedalistError } from '@medalist/core';
import { readArrowRows } from './arrow-reader.ts';
import { convertCell } from './cells.ts';
import { type Columns, nameColumns, type NamedColumn, type RawRow, type Values } from './columns.ts';
import { readCsvRows } from './csv-reader.ts';
import { explainFileError } from './file-errors.ts';
import { readJsonRows } from './json-reader.ts';

export interface Row<C extends Columns> {
  values: Values<C>;
  /** From 1: the line on which the row starts (CSV, JSONL), or its number (JSON array, Arrow). */
  position: number;
  /** For messages, such as `train.csv, line 12`. */
  where: string;
}

function openRows(path: string, columns: readonly NamedColumn[]): { unit: string; batches: AsyncIterable<RawRow[]> } {
  switch (extname(path).toLowerCase()) {
    case '.csv':
    case '.tsv':
    case '.txt':
      return { unit: 'line', batches: readCsvRows(path, columns) };
    case '.jsonl':
    case '.ndjson':
      return { unit: 'line', batches: readJsonRows(path, columns, 'line') };
    case '.json':
      return { unit: 'row', batches: readJsonRows(path, columns, 'row') };
    case '.arrow':
    case '.arrows':
    case '.feather':
    case '.ipc':
      return { unit: 'row', batches: readArrowRows(path, columns) };
    default:
      throw new MedalistError(
        'input',
        `${path}: not a .csv, .tsv, .jsonl, .json, .arrow or .feather file. Unpack it, or save it in one of these formats.`,
      );
  }
}

/** Streams the declared columns of a CSV, TSV, JSONL, JSON or Arrow file, whose extension gives its format. */
export async function* readRows<const C extends Columns>(path: string, columns: C): AsyncGenerator<Row<C>> {
  const named = nameColumns(columns);
  const { unit, batches } = openRows(path, named);
  try {
    for await (const batch of batches) {
      for (const { cells, position } of batch) {
        const where = `${path}, ${unit} ${position}`;
        const values: Record<string, unknown> = {};
        named.forEach((column, index) => (values[column.key] = convertCell(cells[index], column, where)));
        yield { values: values as Values<C>, position, where };
      }
    }
  } catch (error) {
    throw explainFileError(error, path);
  }
}
