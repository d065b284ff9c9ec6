import { at, MedalistError, messageOf } from '@medalist/core';
import { type Data, type DataType, Field, Schema } from 'apache-arrow';
import { type Appending, distinctNames, readAligned, toCell } from './appending.ts';
import { readArrowSchema, readRecordBatches } from './arrow-file.ts';
import { writeColumns } from './arrow-writer.ts';
import { ColumnEncoder } from './cell-kinds.ts';
import { inputFormat } from './formats.ts';
import type { Cell } from './json-text.ts';

/** The input's columns, ready for an Arrow file. */
interface KeptColumns {
  fields: Field<DataType>[];
  batches: AsyncIterable<{ rowCount: number; columns: Data[] }>;
}

function seeRows(encoders: readonly ColumnEncoder[], rows: readonly Cell[][]): void {
  for (const cells of rows) encoders.forEach((encoder, column) => encoder.see(at(cells, column)));
}

function encodeRows(encoders: readonly ColumnEncoder[], rows: readonly Cell[][]): Data[] {
  return encoders.map((encoder, column) => encoder.encode(rows.map((cells) => at(cells, column))));
}

function fieldsOf(encoders: readonly ColumnEncoder[], names: readonly string[]): Field<DataType>[] {
  return encoders.map(({ type }, column) => new Field(at(names, column), type, true));
}

/** An Arrow input's columns pass through with their types. */
async function copyColumns({ input }: Appending, names: readonly string[]): Promise<KeptColumns> {
  async function* batches() {
    for await (const { numRows, data } of readRecordBatches(input)) yield { rowCount: numRows, columns: data.children };
  }
  const { fields } = await readArrowSchema(input);
  return { fields: fields.map((field, column) => field.clone({ name: at(names, column) })), batches: batches() };
}

/** Any other input is read once more, first, because its last row can still change a column's type. */
async function encodeColumns(appending: Appending, names: readonly string[]): Promise<KeptColumns> {
  const encoders = names.map(() => new ColumnEncoder());
  for await (const rows of readAligned(appending)) seeRows(encoders, rows);
  async function* batches() {
    for await (const rows of readAligned(appending)) {
      yield { rowCount: rows.length, columns: encodeRows(encoders, rows) };
    }
  }
  return { fields: fieldsOf(encoders, names), batches: batches() };
}

export async function appendToArrow(appending: Appending): Promise<void> {
  const { input, output, added, computed } = appending;
  const keep = (await inputFormat(input)) === 'arrow' ? copyColumns : encodeColumns;
  const kept = await keep(appending, distinctNames(appending));

  // The schema comes first in the file, and an added column's type is that of its first values.
  const encoders = added.map(() => new ColumnEncoder());
  while (!encoders.every(({ hasValue }) => hasValue)) {
    const rows = await computed.lookAhead();
    if (!rows) break;
    seeRows(
      encoders,
      rows.map((cells) => cells.map(toCell)),
    );
  }
  async function* batches() {
    for await (const { rowCount, columns } of kept.batches) {
      if (rowCount === 0) continue;
      const rows = (await computed.take(rowCount)).map((cells) => cells.map(toCell));
      yield [...columns, ...encodeRows(encoders, rows)];
    }
    await computed.finish();
  }
  try {
    await writeColumns(output, new Schema([...kept.fields, ...fieldsOf(encoders, added)]), batches());
  } catch (cause) {
    // An Arrow stream may hold these, and an Arrow file may not. The library's error has no code.
    if (!messageOf(cause).includes('replacement dictionaries')) throw cause;
    const problem = "a column's categories change between batches, which an Arrow file cannot hold";
    throw new MedalistError('input', `${input}: ${problem}. Write a .jsonl or .csv instead.`, { cause });
  }
}
