import { at, MedalistError } from '@medalist/core';
import { type Data, DataType, Vector } from 'apache-arrow';
import { type AnyBatch, readRecordBatches } from './arrow-file.ts';
import {
  type AnyColumn,
  type ArrowColumns,
  type ArrowKind,
  type ArrowSchema,
  isList,
  isNullable,
  joinLists,
  type ListColumn,
  type NumberArray,
  STORAGE,
} from './arrow-schema.ts';
import { quote } from './columns.ts';

/** A whole table, or one batch of it. */
export interface ArrowTable<S extends ArrowSchema> {
  columns: ArrowColumns<S>;
  rowCount: number;
  metadata: Record<string, string>;
}

function describeType(type: DataType): string {
  // eslint-disable-next-line @typescript-eslint/no-base-to-string -- only the abstract class lacks toString
  return DataType.isList(type) ? `list of ${describeType(type.valueType as DataType)}` : String(type);
}

function flatValues(data: Data, start: number, end: number): NumberArray {
  return (data.values as NumberArray).subarray(start, end);
}

function decodeColumn(data: Data, kind: ArrowKind): AnyColumn {
  const offsets = data.valueOffsets as Int32Array;
  if (isList(kind)) {
    // An empty batch may have no offsets, and another writer's need not start at 0.
    const stored = data.length === 0 ? Int32Array.of(0) : offsets.subarray(0, data.length + 1);
    const start = at(stored, 0);
    const { Flat = Int32Array } = STORAGE[kind];
    const values = data.length === 0 ? new Flat(0) : flatValues(at(data.children, 0), start, at(stored, data.length));
    return { values, offsets: start === 0 ? stored : stored.map((offset) => offset - start) } as AnyColumn;
  }
  if (STORAGE[kind].Flat) return flatValues(data, 0, data.length) as AnyColumn;
  if (!DataType.isUtf8(data.type)) return [...new Vector([data])] as AnyColumn;
  // The library's decoder drops a U+FEFF at the start of a text.
  const { buffer, byteOffset, byteLength } = data.values as Uint8Array;
  const bytes = Buffer.from(buffer, byteOffset, byteLength);
  return Array.from({ length: data.length }, (_, row) =>
    data.getValid(row) ? bytes.toString('utf8', offsets[row], offsets[row + 1]) : null,
  );
}

function findColumn(batch: AnyBatch, [name, kind]: [string, ArrowKind], path: string): Data {
  const mismatch = (problem: string) =>
    new MedalistError(
      'input',
      `${path}: column ${quote(name)} should be ${kind}, but ${problem}. Check the path, or make the file again.`,
    );
  const data = batch.data.children[batch.schema.fields.findIndex((field) => field.name === name)];
  if (!data) throw mismatch(`the file has only ${batch.schema.names.map(quote).join(', ')}`);
  const type = describeType(data.type);
  if (type !== describeType(STORAGE[kind].type())) throw mismatch(`it is ${type}`);
  // The lists of an empty table have no child to ask.
  if (!isNullable(kind) && data.length > 0 && [data, ...data.children].some(({ nullCount }) => nullCount > 0)) {
    throw mismatch('it holds nulls');
  }
  return data;
}

/** Streams the named columns of an Arrow file, checked against their kinds. Numbers and lists are not copied. */
export async function* readArrowBatches<const S extends ArrowSchema>(
  path: string,
  schema: S,
): AsyncGenerator<ArrowTable<S>> {
  for await (const batch of readRecordBatches(path)) {
    const columns = Object.entries(schema).map(([name, kind]) => [
      name,
      decodeColumn(findColumn(batch, [name, kind], path), kind),
    ]);
    yield {
      columns: Object.fromEntries(columns) as ArrowColumns<S>,
      rowCount: batch.numRows,
      metadata: Object.fromEntries(batch.schema.metadata),
    };
  }
}

function joinColumns(parts: readonly unknown[], kind: ArrowKind): unknown {
  const { Flat } = STORAGE[kind];
  if (!Flat) return parts.flat();
  if (!isList(kind)) return joinLists(parts as NumberArray[], Flat).values;
  const lists = parts as ListColumn<NumberArray>[];
  const { values, offsets: starts } = joinLists(
    lists.map((list) => list.values),
    Flat,
  );
  const ends = lists.map((list, part) => list.offsets.subarray(1).map((offset) => offset + at(starts, part)));
  return { values, offsets: joinLists([[0], ...ends], Int32Array).values };
}

/** The named columns of a whole Arrow file, checked against their kinds. */
export async function readArrow<const S extends ArrowSchema>(path: string, schema: S): Promise<ArrowTable<S>> {
  const batches: ArrowTable<S>[] = [];
  for await (const batch of readArrowBatches(path, schema)) batches.push(batch);
  const partsOf = (name: string) => batches.map((batch) => batch.columns[name]);
  const columns = Object.entries(schema).map(([name, kind]) => [name, joinColumns(partsOf(name), kind)]);
  return {
    columns: Object.fromEntries(columns) as ArrowColumns<S>,
    rowCount: batches.reduce((total, batch) => total + batch.rowCount, 0),
    metadata: at(batches, 0).metadata,
  };
}
