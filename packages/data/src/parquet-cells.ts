import type { SchemaElement, SchemaTree } from 'hyparquet';
import { type Cell, listCell, objectCell } from './json-text.ts';
import { formatDate, formatDecimal, formatTimeOfDay, formatTimestamp } from './scaled-integers.ts';

const SCALE_OF_UNIT = { MILLIS: 3, MICROS: 6, NANOS: 9 };

/** Wide decimals are big-endian two's complement. */
function toInteger(stored: number | bigint | Uint8Array): bigint {
  if (!(stored instanceof Uint8Array)) return BigInt(stored);
  return BigInt.asIntN(stored.length * 8, BigInt(`0x0${Buffer.from(stored).toString('hex')}`));
}

/** How to write the integers of a decimal, date or time column. Older files have only a converted type. */
function formatterOf(element: SchemaElement): ((units: bigint) => Cell) | undefined {
  const { logical_type: logical, converted_type: converted = '' } = element;
  if (converted === 'DECIMAL') return (units) => formatDecimal(units, element.scale ?? 0);
  if (converted === 'DATE') return (days) => formatDate(Number(days));
  const time = logical?.type === 'TIME' || logical?.type === 'TIMESTAMP' ? logical : undefined;
  if (!time && !converted.startsWith('TIME')) return undefined;
  const scale = SCALE_OF_UNIT[time?.unit ?? (converted.endsWith('MILLIS') ? 'MILLIS' : 'MICROS')];
  if (!(time?.type ?? converted).startsWith('TIMESTAMP')) return (units) => formatTimeOfDay(units, scale);
  return (units) => formatTimestamp(units, scale) + (time?.isAdjustedToUTC === false ? '' : 'Z');
}

/** The element that makes the library hand over what is stored, where it would round to a float or a Date. */
export function asStored(element: SchemaElement): SchemaElement {
  if (element.converted_type === 'JSON') return { ...element, converted_type: 'UTF8' };
  return formatterOf(element) ? { ...element, converted_type: undefined, logical_type: undefined } : element;
}

/** A list wraps its items, and a map its keys and values, in one repeated group. */
function contentOf(node: SchemaTree | undefined, wrapper: 'LIST' | 'MAP'): SchemaTree | undefined {
  const group = node?.element.converted_type === wrapper ? node.children[0] : undefined;
  return group?.children.length === (wrapper === 'LIST' ? 1 : 2) ? group.children.at(-1) : group;
}

/** A value that was read `asStored`, by its place in the file's own schema. */
export function parquetCell(value: unknown, node: SchemaTree | undefined): Cell {
  if (value === null || value === undefined) return null;
  if (typeof value === 'string' || typeof value === 'boolean') return value;
  if (typeof value === 'number' || typeof value === 'bigint' || value instanceof Uint8Array) {
    return (node && formatterOf(node.element)?.(toInteger(value))) ?? value;
  }
  if (value instanceof Date) return value.toISOString();
  if (Array.isArray(value)) return listCell(value.map((item) => parquetCell(item, contentOf(node, 'LIST') ?? node)));
  const nodeOf = (name: string) =>
    contentOf(node, 'MAP') ?? node?.children.find(({ element }) => element.name === name);
  return objectCell(Object.entries(value).map(([name, member]) => [name, parquetCell(member, nodeOf(name))]));
}
