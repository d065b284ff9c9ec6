// Builds tfjs-node-gpu's addon against the libraries of a release.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { open, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { MedalistError } from '@medalist/core';
import { fullDiskRemedy, type Program, run } from './programs.ts';
import type { Release } from './releases.ts';

export const BINDING_FILE = 'tfjs_binding.node';

/** The addon only passes calls on to TensorFlow, so more optimisation would buy nothing but a longer wait. */
const COMPILE_FLAGS = ['-O1', '-std=c++17', '-fPIC', '-w', '-DNAPI_VERSION=8', '-DNODE_GYP_MODULE_NAME=tfjs_binding'];

const inPackage = (name: string, folder: string): string =>
  join(dirname(createRequire(import.meta.url).resolve(`${name}/package.json`)), folder);

export const bindingSources = (): string => inPackage('@tensorflow/tfjs-node-gpu', 'binding');

/** The search paths are relative to the binding's folder, a child of the release's, so that the cache can be moved. */
function linkFlags(release: Release): string[] {
  const isMac = process.platform === 'darwin';
  const folders = new Set(release.libraries.map((library) => dirname(library)));
  return [
    ...(isMac ? ['-bundle', '-undefined', 'dynamic_lookup'] : ['-shared', '-Wl,--no-as-needed', '-Wl,-z,initfirst']),
    ...[...folders].map((folder) => `-Wl,-rpath,${isMac ? '@loader_path' : '$ORIGIN'}/../${folder}`),
  ];
}

/** Changes whenever the sources or the flags do. Node-API is stable, so one build serves every version of Node. */
export function bindingKey(release: Release, sources: string): string {
  const files = readdirSync(sources)
    .sort()
    .map((name) => [name, readFileSync(join(sources, name), 'utf8')]);
  const recipe = JSON.stringify([COMPILE_FLAGS, linkFlags(release), release.libraries, files]);
  return createHash('sha256').update(recipe).digest('hex').slice(0, 16);
}

/** Writes the addon into `folder`, a child of the release's folder. */
export async function compileBinding(
  folder: string,
  { release, sources, compiler }: { release: Release; sources: string; compiler: Program },
): Promise<void> {
  const releaseFolder = dirname(folder);
  const includes = ['-I', inPackage('node-api-headers', 'include'), '-I', join(releaseFolder, 'tensorflow/include')];

  async function runCompilers(...argumentLists: string[][]): Promise<void> {
    const outcomes = await Promise.all(argumentLists.map((list) => run([...compiler.command, ...list], folder)));
    const failure = outcomes.find(({ ok }) => !ok);
    if (failure === undefined) return;
    const remedy =
      fullDiskRemedy(failure.complaint) ??
      `It needs a C++17 compiler with its standard library; CXX names another. If a TensorFlow header is missing, ` +
        `delete ${releaseFolder} and run the command again.`;
    throw new MedalistError(
      'engine',
      `${compiler.command.join(' ')} could not build the TensorFlow binding:\n${failure.complaint}\n${remedy}`,
    );
  }

  const units = readdirSync(sources).filter((name) => name.endsWith('.cc'));
  const objectOf = (unit: string): string => join(folder, `${unit}.o`);
  await runCompilers(
    ...units.map((unit) => [...COMPILE_FLAGS, ...includes, '-c', join(sources, unit), '-o', objectOf(unit)]),
  );
  const libraries = release.libraries.map((library) => join(releaseFolder, library));
  await runCompilers([...linkFlags(release), ...units.map(objectOf), ...libraries, '-o', join(folder, BINDING_FILE)]);
  await Promise.all(units.map((unit) => rm(objectOf(unit))));
  // The linker does not flush, and a power cut must not leave an empty addon under its final name.
  const addon = await open(join(folder, BINDING_FILE));
  await addon.sync().finally(() => addon.close());
}
