import { MedalistError, messageOf } from '@medalist/core';
import type { z } from 'zod';
import { type BinaryFile, openBinaryFile, overLimit } from './binary-file.ts';
import type { ByteRange } from './zip.ts';

/** A header or an index spends about a hundred bytes on a tensor. */
const MAX_JSON_BYTES = 8e6;

/** Checks a value from a model's files. `source` names where it came from. */
export function checked<T>(value: unknown, schema: z.ZodType<T>, source: string): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const causes = result.error.issues.slice(0, 3).map(({ path, message }) => [...path.map(String), message].join(': '));
  throw new MedalistError('model', `${source} is not valid (${causes.join('; ')}). Correct it or download it again.`);
}

export function parseJson(file: BinaryFile, { start, length }: ByteRange, source: string): unknown {
  if (length > MAX_JSON_BYTES) throw overLimit(source, `more than ${MAX_JSON_BYTES / 1e6} MB of JSON`);
  const bytes = file.read(start, length);
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch (error) {
    throw new MedalistError('model', `${source} is not JSON (${messageOf(error)}). Correct it or download it again.`, {
      cause: error,
    });
  }
}

export function readJson<T>(path: string, schema: z.ZodType<T>): T {
  const file = openBinaryFile(path);
  try {
    return checked(parseJson(file, { start: 0, length: file.size }, path), schema, path);
  } finally {
    file.close();
  }
}
