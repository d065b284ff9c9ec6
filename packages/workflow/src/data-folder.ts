import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { MedalistError } from '@medalist/core';
import { isZip, storedFile } from '@medalist/data';
import type { App } from './app.ts';
import type { Context } from './cli/context.ts';
import { findBeside, findFile, findPlaces, packedForms } from './data-search.ts';
import type { RunSettings } from './settings.ts';

type AppFiles = Pick<App<RunSettings>, 'name' | 'files' | 'otherNames' | 'unlabelled' | 'corrections'>;
type Role = keyof AppFiles['files'];

export interface DataFolder {
  /** A folder or a zip. */
  folder: string;
  /** The generated sample, the app's folder under `datasets/`, or any other. */
  kind: 'sample' | 'default' | 'other';
  /** A path for the readers of `@medalist/data`. It may lead through a zip. */
  file(role: Role): Promise<string>;
  /** The same for a file that the folder may lack: one path, or none. */
  optionalFile(name: string | undefined): Promise<string[]>;
}

export function datasetFolder(app: { name: string }, context: Context): string {
  return join(context.root, 'datasets', app.name);
}

const namesOf = ({ files, otherNames }: AppFiles, role: Role) => [files[role], ...(otherNames?.[files[role]] ?? [])];

/** Every name under which a folder may hold one of the app's files. */
export function dataNames(app: AppFiles): string[] {
  const optional = [app.unlabelled?.file ?? [], app.corrections ?? []].flat();
  return packedForms([...namesOf(app, 'train'), ...namesOf(app, 'test'), ...optional]);
}

/** The folder or zip that `--data` names; without it the app's own folder, or its sample where that has no real file. */
export async function findDataFolder(app: AppFiles, typed: string | undefined, context: Context): Promise<DataFolder> {
  const own = datasetFolder(app, context);
  const sample = join(own, 'sample');
  const folder = typed === undefined ? own : resolve(context.typedIn, typed);
  const found = existsSync(folder) ? statSync(folder) : undefined;
  if (typed !== undefined && !found?.isDirectory() && !(found && isZip(folder))) {
    const remedy = `--data takes the folder or zip that holds ${app.files.train} and ${app.files.test}.`;
    throw new MedalistError('input', `${folder} is not a folder or a zip. ${remedy}`);
  }
  const places = await findPlaces(folder, [namesOf(app, 'train'), namesOf(app, 'test')], sample);
  if (typed === undefined && places.length === 0) return findDataFolder(app, sample, context);
  async function file(role: Role): Promise<string> {
    const path = await findFile(places, namesOf(app, role));
    if (path !== undefined) return path;
    const remedy = 'Put it there, or name another folder with --data.';
    throw new MedalistError('input', `There is no file ${join(folder, namesOf(app, role).join(' or '))}. ${remedy}`);
  }
  return {
    folder,
    kind: folder === sample ? 'sample' : folder === own ? 'default' : 'other',
    file,
    async optionalFile(name) {
      const path = name && (await findBeside(places, await file('train'), name));
      return path ? [path] : [];
    },
  };
}

/** `path`, which must be a file or lead through a zip. */
export function existingFile(path: string, remedy: string): string {
  const stored = storedFile(path);
  if (existsSync(stored) && statSync(stored).isFile()) return path;
  throw new MedalistError('input', `There is no file ${path}. ${remedy}`);
}
