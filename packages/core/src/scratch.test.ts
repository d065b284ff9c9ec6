import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, readdir, rm, utimes, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, onTestFinished, test } from 'vitest';
import { writeWhole } from './files.ts';
import { clearAbandoned, writeFolderWhole } from './scratch.ts';

let parent: string;

beforeEach(async () => {
  parent = await mkdtemp(join(tmpdir(), 'medalist-scratch-'));
});

afterEach(() => rm(parent, { recursive: true }));

const age = (path: string) => utimes(path, 0, 0);

test("a process's folder stays while it lives, and goes once it is killed", async () => {
  const script = `
    import { withScratchFolder } from ${JSON.stringify(join(import.meta.dirname, 'scratch.ts'))};
    await withScratchFolder(process.argv[1], () => new Promise(() => setInterval(() => console.log('working'), 50)));`;
  const child = spawn(process.execPath, ['--import=tsx', '--input-type=module', '--eval', script, parent]);
  onTestFinished(() => void child.kill());
  await once(child.stdout, 'data');
  await clearAbandoned(parent);
  expect(await readdir(parent)).toHaveLength(1);
  child.kill('SIGKILL');
  await once(child, 'exit');
  await clearAbandoned(parent);
  expect(await readdir(parent)).toEqual([]);
});

test("another machine's folder goes only after a long silence, and a user's never", async () => {
  const [silent, busy] = ['.medalist-partial-00000000-1-0000000a', '.medalist-partial-00000000-99999999-0000000b'];
  for (const name of [silent, busy, '.medalist-partial-mine']) await mkdir(join(parent, name));
  for (const name of [silent, '.medalist-partial-mine']) await age(join(parent, name));
  await clearAbandoned(parent);
  expect(await readdir(parent)).toEqual([busy, '.medalist-partial-mine']);
});

test('a folder that was cleared while its owner slept is not published', async () => {
  const writing = writeFolderWhole(join(parent, 'out'), async (partial) => {
    await writeWhole(join(partial, 'first'), '');
    await age(partial);
    await clearAbandoned(parent);
    await writeWhole(join(partial, 'second'), '');
  });
  await expect(writing).rejects.toThrow(/stood still/);
  expect(await readdir(parent)).toEqual([]);
});

test('an empty folder is filled, and nothing else is replaced', async () => {
  const write = (name: string, file: string) =>
    writeFolderWhole(join(parent, name), (partial) => writeFile(join(partial, file), ''));
  await mkdir(join(parent, 'folder'));
  await writeFile(join(parent, 'file'), '');
  expect([await write('folder', 'a'), await write('folder', 'b'), await write('file', 'c')]).toEqual([
    true,
    false,
    false,
  ]);
  expect(await readdir(parent, { recursive: true })).toEqual(['file', 'folder', 'folder/a']);
});
