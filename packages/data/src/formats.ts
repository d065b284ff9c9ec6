import { extname } from 'node:path';
import { MedalistError } from '@medalist/core';
import { arrowReader } from './arrow-rows.ts';
import type { Reader } from './columns.ts';
import { csvReader } from './csv-reader.ts';
import { inputExtension } from './input-file.ts';
import { jsonReader, startsWithArray } from './json-reader.ts';

export type Format = 'csv' | 'jsonl' | 'json' | 'arrow' | 'parquet';

const FORMATS = new Map<string, Format>([
  ['.csv', 'csv'],
  ['.tsv', 'csv'],
  ['.txt', 'csv'],
  ['.jsonl', 'jsonl'],
  ['.ndjson', 'jsonl'],
  ['.json', 'json'],
  ['.arrow', 'arrow'],
  ['.arrows', 'arrow'],
  ['.feather', 'arrow'],
  ['.ipc', 'arrow'],
  ['.parquet', 'parquet'],
  ['.pq', 'parquet'],
]);

/** Of a file to write, which is never packed. */
export function formatOf(path: string): Format | undefined {
  return FORMATS.get(extname(path).toLowerCase());
}

export async function inputFormat(path: string): Promise<Format | undefined> {
  return FORMATS.get(await inputExtension(path));
}

export async function readerFor(path: string): Promise<Reader> {
  switch (await inputFormat(path)) {
    case 'csv':
      return csvReader;
    case 'jsonl':
    case 'json':
      return jsonReader((await startsWithArray(path)) ? 'row' : 'line');
    case 'arrow':
      return arrowReader;
    case 'parquet':
      // Loaded here, so that commands which read no Parquet do not pay for its library and codecs.
      return (await import('./parquet-reader.ts')).parquetReader;
    case undefined:
      throw new MedalistError(
        'input',
        `${path}: not a .csv, .tsv, .jsonl, .json, .parquet, .arrow or .feather file, nor one in a .gz or .zip. ` +
          'Unpack it, or save it in one of these formats.',
      );
  }
}
