import { MedalistError } from '@medalist/core';
import type { Safetensors } from '@medalist/models';
import type { z } from 'zod';

/** Reads what a model file stores beside its weights under `key`. `noun` names such a model in messages. */
export function descriptionReader<Description>(key: string, schema: z.ZodType<Description>, noun: string) {
  return ({ metadata }: Safetensors, path: string): Description => {
    const parsed = schema.safeParse(JSON.parse(metadata[key] ?? 'null'));
    if (parsed.success) return parsed.data;
    const problem = `${path} is not a ${noun} that this version can read. Train it again.`;
    throw new MedalistError('run', problem, { cause: parsed.error });
  };
}
