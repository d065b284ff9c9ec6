import { at } from '@medalist/core';
import type { Launch } from './launch.ts';

/** The command line of a worker: this program, started as it was, whether from source, a build or an installed copy. */
export function workerCommand({ folder }: Launch): string[] {
  return [process.execPath, ...process.execArgv, at(process.argv, 1), 'job', folder];
}
