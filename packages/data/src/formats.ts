import { extname } from 'node:path';
import { MedalistError } from '@medalist/core';
import { arrowReader } from './arrow-rows.ts';
import type { Reader } from './columns.ts';
import { csvReader } from './csv-reader.ts';
import { jsonReader, startsWithObject } from './json-reader.ts';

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

export function formatOf(path: string): Format | undefined {
  return FORMATS.get(extname(path).toLowerCase());
}

export async function readerFor(path: string): Promise<Reader> {
  switch (formatOf(path)) {
    case 'csv':
      return csvReader;
    case 'jsonl':
      return jsonReader('line');
    case 'json':
      return jsonReader((await startsWithObject(path)) ? 'line' : 'row');
    case 'arrow':
      return arrowReader;
    case 'parquet':
      // Loaded here, so that commands which read no Parquet do not pay for its library and codecs.
      return (await import('./parquet-reader.ts')).parquetReader;
    case undefined:
      throw new MedalistError(
        'input',
        `${path}: not a .csv, .tsv, .jsonl, .json, .parquet, .arrow or .feather file. ` +
          'Unpack it, or save it in one of these formats.',
      );
  }
}
