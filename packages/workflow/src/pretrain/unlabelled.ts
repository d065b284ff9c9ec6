// Texts from files of any size, in constant memory.
import { MedalistError } from '@medalist/core';
import {
  type Column,
  inputExtension,
  normaliseName,
  quote,
  readColumnNames,
  readLines,
  readRows,
} from '@medalist/data';
import type { TextReader } from '../app.ts';

const PLAIN_TEXT: TextReader = { columns: ['text'], read: (cell) => [cell('text')] };

/** A .txt file is a table only if its header has one of `names`. */
async function holdsBareLines(path: string, names: readonly string[]): Promise<boolean> {
  if ((await inputExtension(path)) !== '.txt') return false;
  const header = (await readColumnNames(path, names)).map(normaliseName);
  return !names.some((name) => header.includes(normaliseName(name)));
}

/** Reads each row with the first reader whose columns it has, or else its column `text`. */
export async function* readUnlabelled(path: string, own: readonly TextReader[]): AsyncGenerator<string> {
  const readers = [...own, PLAIN_TEXT];
  const names = [...new Set(readers.flatMap(({ columns }) => columns))];
  if (await holdsBareLines(path, names)) {
    for await (const lines of readLines(path)) yield* lines;
    return;
  }
  const column: Column = { kind: 'text', nullable: true, optional: true };
  const rows = readRows(path, Object.fromEntries(names.map((name) => [name, column])));
  for await (const { values, where } of rows) {
    const has = (name: string) => values[name] !== undefined;
    // JSON writers often leave out a key whose value is empty.
    const reader =
      readers.find(({ columns }) => columns.every(has)) ?? readers.find(({ columns }) => columns.some(has));
    if (!reader) {
      const wanted = [...new Set(readers.map(({ columns }) => columns.map(quote).join(' and ')))].join(', or ');
      throw new MedalistError('input', `${where}: no text to read. An unlabelled row needs ${wanted}.`);
    }
    yield* reader.read((name) => String(values[name] ?? ''));
  }
}
