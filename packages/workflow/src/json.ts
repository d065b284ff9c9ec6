import { readFile } from 'node:fs/promises';
import { type ErrorCode, MedalistError, messageOf, writeWhole } from '@medalist/core';
import { z } from 'zod';

/** A JSON file, checked against its schema. */
export async function readJson<T>(path: string, schema: z.ZodType<T>, code: ErrorCode): Promise<T> {
  try {
    return schema.parse(JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(await readFile(path))));
  } catch (cause) {
    const reason = cause instanceof z.ZodError ? z.prettifyError(cause) : messageOf(cause);
    throw new MedalistError(code, `Cannot read ${path} as the UTF-8 JSON that it should be: ${reason}`, { cause });
  }
}

export function writeJson(path: string, value: unknown): Promise<void> {
  return writeWhole(path, `${JSON.stringify(value, null, 2)}\n`);
}
