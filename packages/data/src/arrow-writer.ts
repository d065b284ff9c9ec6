import { at, writeWhole } from '@medalist/core';
import {
  AsyncByteQueue,
  type Data,
  DataType,
  Field,
  makeBuilder,
  makeData,
  makeVector,
  RecordBatch,
  RecordBatchFileWriter,
  Schema,
  Struct,
} from 'apache-arrow';
import {
  type AnyColumn,
  type ArrowColumns,
  type ArrowKind,
  type ArrowRow,
  type ArrowSchema,
  isList,
  isNullable,
  joinLists,
  STORAGE,
} from './arrow-schema.ts';

const ROWS_PER_BATCH = 4096;

function encodeColumn(column: AnyColumn, { name, type, nullable }: Field<DataType>): Data {
  if (ArrayBuffer.isView(column)) return at(makeVector(column).data, 0);
  if ('offsets' in column) {
    const { values, offsets } = column;
    const inOrder = offsets.every((offset, row) => offset >= (offsets[row - 1] ?? 0));
    if (!DataType.isList(type) || !inOrder || offsets[0] !== 0 || offsets.at(-1) !== values.length) {
      throw new RangeError(`Column ${name} must be a list whose offsets rise from 0 to its ${values.length} values.`);
    }
    return makeData({ type, valueOffsets: offsets, child: at(makeVector(values).data, 0) });
  }
  const builder = makeBuilder({ type, nullValues: [null, undefined] });
  for (const cell of column) builder.append(cell);
  if (!nullable && builder.nullCount > 0) throw new RangeError(`Column ${name} holds nulls, but its kind allows none.`);
  return builder.finish().flush() as Data;
}

function encodeBatch(columns: Readonly<Record<string, AnyColumn>>, fields: readonly Field<DataType>[]): Data[] {
  return fields.map((field) => {
    const column = columns[field.name];
    if (!column) throw new RangeError(`The batch lacks column ${field.name}.`);
    return encodeColumn(column, field);
  });
}

/** Writes batches of columns that are already encoded, in the order of the schema's fields. */
export async function writeColumns(
  path: string,
  schema: Schema<Record<string, DataType>>,
  batches: AsyncIterable<Data[]>,
): Promise<void> {
  // The library's own queue has no back-pressure, so its output is taken after each batch instead.
  const pending: Uint8Array[] = [];
  class Sink extends AsyncByteQueue {
    override write(bytes: Uint8Array) {
      pending.push(bytes);
    }
  }
  const writer = new RecordBatchFileWriter().reset(new Sink(), schema);
  async function* pieces() {
    for await (const children of batches) {
      const length = children[0]?.length ?? 0;
      if (children.some((child) => child.length !== length)) {
        throw new RangeError(
          `A batch's columns differ in length: ${children.map((child) => child.length).join(', ')}.`,
        );
      }
      writer.write(new RecordBatch(schema, makeData({ type: new Struct(schema.fields), length, children })));
      yield Buffer.concat(pending.splice(0));
    }
    writer.finish();
    yield Buffer.concat(pending);
  }
  await writeWhole(path, pieces());
}

/** Writes an uncompressed Arrow IPC file, whole or not at all, holding one batch in memory at a time. */
export async function writeArrow<const S extends ArrowSchema>(
  path: string,
  layout: { schema: S; metadata?: Readonly<Record<string, string>> },
  batches: Iterable<ArrowColumns<NoInfer<S>>> | AsyncIterable<ArrowColumns<NoInfer<S>>>,
): Promise<void> {
  const fields = Object.entries(layout.schema).map(
    ([name, kind]) => new Field(name, STORAGE[kind].type(), isNullable(kind)),
  );
  async function* encoded() {
    for await (const columns of batches) yield encodeBatch(columns, fields);
  }
  await writeColumns(path, new Schema(fields, new Map(Object.entries(layout.metadata ?? {}))), encoded());
}

function toColumn(cells: unknown[], kind: ArrowKind): unknown {
  const { Flat } = STORAGE[kind];
  if (!Flat) return cells;
  return isList(kind) ? joinLists(cells as ArrayLike<number>[], Flat) : joinLists([cells as number[]], Flat).values;
}

/** Gathers rows into the batches that `writeArrow` takes. */
export async function* toBatches<const S extends ArrowSchema>(
  schema: S,
  rows: Iterable<ArrowRow<NoInfer<S>>> | AsyncIterable<ArrowRow<NoInfer<S>>>,
): AsyncGenerator<ArrowColumns<S>> {
  function transpose(batch: ArrowRow<S>[]) {
    const cellsOf = (name: string) => batch.map((row) => row[name]);
    const columns = Object.entries(schema).map(([name, kind]) => [name, toColumn(cellsOf(name), kind)]);
    return Object.fromEntries(columns) as ArrowColumns<S>;
  }
  const pending: ArrowRow<S>[] = [];
  for await (const row of rows) {
    if (pending.push(row) === ROWS_PER_BATCH) yield transpose(pending.splice(0));
  }
  if (pending.length > 0) yield transpose(pending);
}
