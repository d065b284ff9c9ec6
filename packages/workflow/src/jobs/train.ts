// `train` with several seeds or models, or with an executor.
import { basename } from 'node:path';
import { MedalistError } from '@medalist/core';
import type { Context } from '../cli/context.ts';
import type { Options } from '../cli/options.ts';
import { type RequestReader, startJobs, type Wanted } from './start.ts';

/** The values of `--seeds` or `--models`, or one null without that option. */
function valuesOf(options: Options<string>, key: 'seed' | 'model'): (string | null)[] {
  const typed = options.one(`${key}s`);
  if (typed === undefined) return [null];
  if (options.has(key)) throw new MedalistError('config', `Give --${key} or --${key}s, not both.`);
  const values = typed.split(',').map((value) => value.trim());
  if (values.includes('') || new Set(values).size < values.length) {
    throw new MedalistError('config', `--${key}s ${typed}: name each ${key} once, parted by commas.`);
  }
  return values;
}

const toFolderName = (text: string) => text.replace(/[^\p{L}\p{N}._-]+/gu, '-').replace(/^[.-]+/, '') || 'model';

export function runsOf(options: Options<string>): Wanted['runs'] {
  const models = valuesOf(options, 'model');
  function nameOf(model: string): string {
    const namesakes = models.filter((other) => basename(other ?? '') === basename(model));
    return toFolderName(namesakes.length > 1 ? model : basename(model));
  }
  const runs = models.flatMap((model) =>
    valuesOf(options, 'seed').map((seed) => ({
      name: [...(model === null ? [] : [nameOf(model)]), ...(seed === null ? [] : [`seed-${seed}`])].join('-'),
      values: { ...(model === null ? {} : { model }), ...(seed === null ? {} : { seed }) },
    })),
  );
  if (new Set(runs.map(({ name }) => name.toLowerCase())).size === runs.length) return runs;
  throw new MedalistError(
    'config',
    'Two of --models would share a folder. Rename one, or train it with its own --out.',
  );
}

export function trainAsJobs(read: RequestReader, options: Options<string>, context: Context): Promise<void> {
  return startJobs({ read, options, runs: runsOf(options), keep: null }, context);
}
