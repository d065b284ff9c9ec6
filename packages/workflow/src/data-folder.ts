import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { MedalistError } from '@medalist/core';
import type { App } from './app.ts';
import type { Context } from './cli/context.ts';
import type { RunSettings } from './settings.ts';

type AppFiles = Pick<App<RunSettings>, 'name' | 'files'>;

export interface DataFolder {
  folder: string;
  /** The generated sample, the app's folder under `datasets/`, or any other. */
  kind: 'sample' | 'default' | 'other';
}

export function datasetFolder(app: { name: string }, context: Context): string {
  return join(context.root, 'datasets', app.name);
}

/** The folder that `--data` names; without it the app's own, or its sample where that holds no real file. */
export function chooseDataFolder(app: AppFiles, typed: string | undefined, context: Context): DataFolder {
  const own = datasetFolder(app, context);
  const sample = join(own, 'sample');
  const hasRealFile = Object.values(app.files).some((name) => existsSync(join(own, name)));
  const folder = typed === undefined ? (hasRealFile ? own : sample) : resolve(context.typedIn, typed);
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    const names = Object.values(app.files).join(' and ');
    throw new MedalistError('input', `${folder} is not a folder. --data takes the folder that holds ${names}.`);
  }
  return { folder, kind: folder === sample ? 'sample' : folder === own ? 'default' : 'other' };
}

/** `path`, which must be a file. */
export function existingFile(path: string, remedy: string): string {
  if (statSync(path, { throwIfNoEntry: false })?.isFile()) return path;
  throw new MedalistError('input', `There is no file ${path}. ${remedy}`);
}

export function dataFile({ folder }: DataFolder, name: string): string {
  return existingFile(join(folder, name), 'Put it there, or name another folder with --data.');
}
