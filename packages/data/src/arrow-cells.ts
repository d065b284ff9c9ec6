import { at } from '@medalist/core';
import { type Data, DataType, Vector } from 'apache-arrow';
import { type Cell, cellToText, listCell, objectCell } from './json-text.ts';
import { formatDate, formatDecimal, formatTimeOfDay, formatTimestamp } from './scaled-integers.ts';

type CellReader = (row: number) => Cell;

const MILLISECONDS_PER_DAY = 86_400_000;

function range(start: number, end: number): number[] {
  return Array.from({ length: end - start }, (_, index) => start + index);
}

function nestedReader(data: Data): CellReader | undefined {
  const { type, children } = data;
  const offsetOf = (row: number) => Number(at<number | bigint>(data.valueOffsets as Int32Array | BigInt64Array, row));
  const itemsOf = (row: number) => range(offsetOf(row), offsetOf(row + 1));
  if (DataType.isStruct(type)) {
    const fields = children.map((child, index) => ({ name: at(type.children, index).name, read: cellReader(child) }));
    return (row) => objectCell(fields.map(({ name, read }) => [name, read(row)]));
  }
  if (DataType.isMap(type)) {
    const entries = at(children, 0).children;
    const [key, value] = [cellReader(at(entries, 0)), cellReader(at(entries, 1))];
    return (row) => objectCell(itemsOf(row).map((item) => [cellToText(key(item) ?? ''), value(item)]));
  }
  if (DataType.isFixedSizeList(type)) {
    const read = cellReader(at(children, 0));
    return (row) => listCell(range(row * type.listSize, (row + 1) * type.listSize).map(read));
  }
  if (DataType.isList(type) || DataType.isLargeList(type)) {
    const read = cellReader(at(children, 0));
    return (row) => listCell(itemsOf(row).map(read));
  }
  return undefined;
}

function scalarReader(data: Data): CellReader {
  const { type } = data;
  const vector = new Vector([data]);
  const stored = (row: number) => BigInt(at<number | bigint>(data.values as Int32Array | BigInt64Array, row));
  // The library cannot look up a 64-bit index in a dictionary that came in several parts.
  if (DataType.isDictionary(type)) return (row) => data.dictionary?.get(Number(stored(row))) as Cell;
  // The time units are numbered from seconds (0) to nanoseconds (3).
  if (DataType.isTimestamp(type))
    return (row) => formatTimestamp(stored(row), 3 * type.unit) + (type.timezone ? 'Z' : '');
  if (DataType.isTime(type)) return (row) => formatTimeOfDay(stored(row), 3 * type.unit);
  if (DataType.isDate(type)) return (row) => formatDate(Math.floor(Number(vector.get(row)) / MILLISECONDS_PER_DAY));
  if (DataType.isDecimal(type)) return (row) => formatDecimal(BigInt(String(vector.get(row))), type.scale);
  if (DataType.isInterval(type)) return (row) => listCell(Array.from(vector.get(row) as Int32Array));
  return (row) => vector.get(row) as Cell;
}

/** Reads the cells of an Arrow column of any type, as it came from a file. */
export function cellReader(data: Data): CellReader {
  const read = nestedReader(data) ?? scalarReader(data);
  return (row) => (data.getValid(row) ? read(row) : null);
}
