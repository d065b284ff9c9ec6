import { readFileSync } from 'node:fs';
import { MedalistError, messageOf } from '@medalist/core';
import type { z } from 'zod';

/** Checks a value from a model's files. `source` names where it came from. */
export function checked<T>(value: unknown, schema: z.ZodType<T>, source: string): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const causes = result.error.issues.slice(0, 3).map(({ path, message }) => [...path.map(String), message].join(': '));
  throw new MedalistError('model', `${source} is not valid (${causes.join('; ')}). Correct it or download it again.`);
}

export function parseJson(bytes: Uint8Array, source: string): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch (error) {
    throw new MedalistError('model', `${source} is not JSON (${messageOf(error)}). Correct it or download it again.`, {
      cause: error,
    });
  }
}

export function readJson<T>(path: string, schema: z.ZodType<T>): T {
  return checked(parseJson(readFileSync(path), path), schema, path);
}
