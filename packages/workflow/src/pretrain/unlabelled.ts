// Texts from files of any size, in constant memory.
import { createReadStream } from 'node:fs';
import { open } from 'node:fs/promises';
import { extname } from 'node:path';
import { createInterface } from 'node:readline';
import { MedalistError, messageOf } from '@medalist/core';
import { type Column, quote, readRows } from '@medalist/data';
import { z } from 'zod';
import type { TextReader } from '../app.ts';

interface Row {
  /** Undefined for a column that the row lacks. */
  values: Readonly<Record<string, string | number | null | undefined>>;
  where: string;
}

const PLAIN_TEXT: TextReader = { columns: ['text'], read: (cell) => [cell('text')] };

/** Whether a `.json` file has an object on each line, as Daguan's does, rather than one array. */
async function holdsJsonLines(path: string): Promise<boolean> {
  if (extname(path).toLowerCase() !== '.json') return false;
  const file = await open(path);
  const { buffer, bytesRead } = await file.read({ buffer: Buffer.alloc(256) }).finally(() => file.close());
  return /^\s*\{/.test(buffer.toString('utf8', 0, bytesRead));
}

async function* readJsonLines(path: string, names: readonly string[]): AsyncGenerator<Row> {
  const cell = z.union([z.string(), z.number()]).nullish();
  const schema = z.object(Object.fromEntries(names.map((name) => [name, cell])));
  const input = createReadStream(path, { highWaterMark: 1 << 20 });
  let line = 0;
  try {
    for await (const text of createInterface({ input, crlfDelay: Infinity })) {
      line++;
      if (text.trim() !== '') yield { values: schema.parse(JSON.parse(text.trim())), where: `${path}, line ${line}` };
    }
  } catch (cause) {
    const reason = cause instanceof z.ZodError ? z.prettifyError(cause) : messageOf(cause);
    throw new MedalistError('input', `${path}, line ${line}: ${reason}. Write one object of texts on each line.`, {
      cause,
    });
  } finally {
    input.destroy();
  }
}

/** Reads each row with the first reader whose columns it has, or else its column `text`. */
export async function* readUnlabelled(path: string, own: readonly TextReader[]): AsyncGenerator<string> {
  const readers = [...own, PLAIN_TEXT];
  const names = [...new Set(readers.flatMap(({ columns }) => columns))];
  const column: Column = { kind: 'text', nullable: true, optional: true };
  const rows: AsyncIterable<Row> = (await holdsJsonLines(path))
    ? readJsonLines(path, names)
    : readRows(path, Object.fromEntries(names.map((name) => [name, column])));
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
