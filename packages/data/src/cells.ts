import { MedalistError } from '@medalist/core';
import { type NamedColumn, quote } from './columns.ts';
import { JsonText } from './json-text.ts';

// Number() alone would also take "0x1F" and "Infinity".
export const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;

function cellError(column: NamedColumn, where: string, problem: string): MedalistError {
  return new MedalistError('input', `${where}: column ${quote(column.header)} ${problem}`);
}

function toNumber(text: string, column: NamedColumn, where: string): number {
  const value = DECIMAL.test(text) ? Number(text) : NaN;
  if (column.kind === 'integer' ? Number.isSafeInteger(value) : Number.isFinite(value)) return value;
  const expected =
    column.kind === 'integer'
      ? 'a whole number of at most 15 digits, such as 0 or 12'
      : 'a number with a decimal point and no thousands separator, such as 1234.5';
  const orEmpty = column.nullable ? ', or leave the cell empty' : '';
  throw cellError(column, where, `holds ${quote(text)}. Write ${expected}${orEmpty}.`);
}

function toText(cell: unknown, column: NamedColumn, where: string): string {
  if (typeof cell === 'string') return cell;
  if (cell === null) return '';
  if (typeof cell === 'number' || typeof cell === 'bigint' || typeof cell === 'boolean') return String(cell);
  if (cell instanceof JsonText && (column.nested || !cell.isNested)) return cell.text;
  const held = cell instanceof Uint8Array ? 'bytes' : 'a list or an object';
  throw cellError(column, where, `holds ${held}. Give it one ${column.kind} value.`);
}

/** A cell of any file format as its column's kind. Only an empty cell is missing: "NA" and "null" are text. */
export function convertCell(cell: unknown, column: NamedColumn, where: string): string | number | null | undefined {
  if (cell === undefined) return undefined;
  const text = column.kind === 'text' ? toText(cell, column, where) : toText(cell, column, where).trim();
  if (text !== '') return column.kind === 'text' ? text : toNumber(text, column, where);
  if (column.nullable) return null;
  throw cellError(column, where, 'is empty. Fill it in, or remove the row.');
}
