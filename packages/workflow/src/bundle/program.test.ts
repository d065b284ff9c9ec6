import { mkdir, mkdtemp, readdir, rm, symlink } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeWhole } from '@medalist/core';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { writeJson } from '../json.ts';
import { copyProgram } from './program.ts';

async function scratchFolder(): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'medalist-program-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  return folder;
}

const NAMES = ['app', 'a', '@scope/b', 'c', 'd'];

/** For each version of each package, the version that it needs of each later package, if any. */
const graphs = fc.infiniteStream(fc.constantFrom(undefined, 0, 1));

/** Links packages as pnpm does. Each exports its version and what its dependencies export. */
async function writeStore(store: string, choices: Iterator<number | undefined, unknown>): Promise<string> {
  const folderOf = (name: string, version: unknown) => join(store, `${name}@${String(version)}`);
  for (const [index, name] of NAMES.entries()) {
    for (const version of [0, 1]) {
      const folder = folderOf(name, version);
      const needs = NAMES.slice(index + 1)
        .map((other) => [other, choices.next().value] as const)
        .filter(([, needed]) => needed !== undefined);
      await writeJson(join(folder, 'package.json'), { name, dependencies: Object.fromEntries(needs) });
      const required = needs.map(([other]) => `require('${other}')`);
      await writeWhole(join(folder, 'index.js'), `module.exports = ['${name}', ${version}, ${required.join()}];`);
      await mkdir(join(folder, 'node_modules/@scope'), { recursive: true });
      for (const [other, needed] of needs) await symlink(folderOf(other, needed), join(folder, 'node_modules', other));
    }
  }
  return folderOf('app', 0);
}

test('each package of a copy, and of a copy of that, loads the versions that it loaded before', async () => {
  const property = fc.asyncProperty(graphs, async (choices) => {
    const [store, first, second] = [await scratchFolder(), await scratchFolder(), await scratchFolder()];
    const app = await writeStore(store, choices);
    await copyProgram(app, first);
    await copyProgram(join(first, 'app'), second);
    const require = createRequire(import.meta.url);
    for (const copy of [first, second]) expect(require(join(copy, 'app'))).toEqual(require(app));
  });
  await fc.assert(property, { seed: 1, numRuns: 15 });
});

test("of a workspace package only the build is copied, and none of the user's files beside it", async () => {
  const [app, copy] = [await scratchFolder(), await scratchFolder()];
  await writeJson(join(app, 'package.json'), { name: 'app', private: true });
  for (const path of ['dist/main.js', 'src/main.ts', 'train.csv']) await writeWhole(join(app, path), '');
  await copyProgram(app, copy);
  expect(await readdir(join(copy, 'app'), { recursive: true })).toEqual(['dist', 'package.json', 'dist/main.js']);
});

test('a missing dependency is named', async () => {
  const app = await scratchFolder();
  await writeJson(join(app, 'package.json'), { name: 'app', dependencies: { 'not-there': '1' } });
  await expect(copyProgram(app, await scratchFolder())).rejects.toThrow(/needs not-there, which is not installed/);
});
