// Copies an app and all that it depends on as plain files, so that it runs with Node alone. What pnpm did to a package,
// such as a patch, comes along. It follows package.json files, and reads pnpm's layout and its own alike.
import { existsSync } from 'node:fs';
import { cp, readdir, realpath } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { MedalistError, writeWhole } from '@medalist/core';
import { z } from 'zod';
import { readJson } from '../json.ts';
import { trimmingOf } from './trimming.ts';

/** The app's folder in a copy. As in the checkout, its `dist/` is three levels below the root. */
export const APP_FOLDER = 'app';

// Old packages give these fields other shapes.
const names = z.record(z.string(), z.unknown()).catch({});

const packageSchema = z.object({
  name: z.string(),
  private: z.boolean().optional(),
  main: z.string().optional().catch(undefined),
  files: z.array(z.string()).optional().catch(undefined),
  dependencies: names,
  optionalDependencies: names,
  peerDependencies: names,
  peerDependenciesMeta: names,
});

type Package = z.infer<typeof packageSchema>;

const LICENCE = /^(licen[cs]e|notice|copying)/i;
const DECLARATION = /\.d\.[cm]?ts$/;
const NEVER_RUN = /^\.|^node_modules$|\.(map|md|[cm]?ts)$/;

/** Where Node looks for the package `name` from `folder`, nearest first. */
function placesFor(name: string, folder: string): string[] {
  const own = join(folder, 'node_modules', name);
  return dirname(folder) === folder ? [own] : [own, ...placesFor(name, dirname(folder))];
}

async function copyFiles(described: Package, { from, to }: { from: string; to: string }, withTypes: boolean) {
  const { paths, emptied = [] } = trimmingOf(described);
  const entries = await readdir(from);
  const isWanted = (name: string) =>
    !NEVER_RUN.test(name) || LICENCE.test(name) || (withTypes && DECLARATION.test(name));
  const filter = (path: string) => isWanted(basename(path));
  for (const path of paths ? ['package.json', ...entries.filter((name) => LICENCE.test(name)), ...paths] : entries) {
    await cp(join(from, path), join(to, path), { recursive: true, dereference: true, filter });
  }
  for (const name of emptied) {
    await writeWhole(join(to, 'node_modules', name, 'package.json'), JSON.stringify({ name, main: 'index.js' }));
    await writeWhole(join(to, 'node_modules', name, 'index.js'), '');
  }
}

/** The real folder of each package that the one in `folder` needs, by the name under which it is imported. */
async function findDependencies(described: Package, folder: string): Promise<Map<string, string>> {
  const { dependencies, optionalDependencies, peerDependencies, peerDependenciesMeta } = described;
  const peers = Object.keys(peerDependencies).filter((name) => !(name in peerDependenciesMeta));
  const { needs } = trimmingOf(described);
  const found = new Map<string, string>();
  for (const name of [...Object.keys({ ...dependencies, ...optionalDependencies }), ...peers]) {
    if (name.startsWith('@types/') || needs?.test(name) === false) continue;
    const place = placesFor(name, folder).find((path) => existsSync(join(path, 'package.json')));
    if (place !== undefined) found.set(name, await realpath(place));
    else if (name in dependencies && !(name in optionalDependencies)) {
      throw new MedalistError('engine', `${folder} needs ${name}, which is not installed. Install Medalist again.`);
    }
  }
  return found;
}

/** Fills `folder` with the built app in `appFolder` and a `node_modules`. The `typed` packages keep their types. */
export async function copyProgram(
  appFolder: string,
  folder: string,
  { typed = [], without = [] }: { typed?: readonly string[]; without?: readonly string[] } = {},
): Promise<void> {
  const sourceOf = new Map([[join(folder, APP_FOLDER), await realpath(appFolder)]]);
  // A Map's loop reaches what is added meanwhile, so this goes breadth first, and no copy hides another in use.
  for (const [to, from] of sourceOf) {
    const described = await readJson(join(from, 'package.json'), packageSchema, 'engine');
    await copyFiles(described, { from, to }, typed.includes(described.name));
    for (const [name, source] of await findDependencies(described, from)) {
      if (without.includes(name)) continue;
      const visible = placesFor(name, to).find((place) => sourceOf.has(place));
      if (visible === undefined) sourceOf.set(join(folder, 'node_modules', name), source);
      else if (sourceOf.get(visible) !== source) sourceOf.set(join(to, 'node_modules', name), source);
    }
  }
}
