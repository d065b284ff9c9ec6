import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readdir, rm, utimes, writeFile } from 'node:fs/promises';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, onTestFinished, test } from 'vitest';
import { withLock } from './lock.ts';

let folder: string;
const enter = () => withLock(folder, () => Promise.resolve('entered'));

beforeEach(async () => {
  folder = await mkdtemp(join(tmpdir(), 'lock-'));
});
afterEach(() => rm(folder, { recursive: true }));

test('a live process keeps others out, and a killed one does not', async () => {
  const script = `
    import { withLock } from ${JSON.stringify(new URL('lock.ts', import.meta.url).href)};
    await withLock(process.argv[1], () => new Promise(() => { console.log('held'); process.stdin.resume(); }));`;
  const flags = ['--import=tsx', '--conditions=medalist-source', '--input-type=module'];
  const owner = spawn(process.execPath, [...flags, '--eval', script, folder]);
  onTestFinished(() => void owner.kill('SIGKILL'));
  await once(owner.stdout, 'data');
  await expect(enter()).rejects.toThrow(`in use by process ${String(owner.pid)}`);

  owner.kill('SIGKILL');
  await once(owner, 'exit');
  expect(await enter()).toBe('entered');
  expect(await readdir(folder)).toEqual([]);
});

test('failed work releases the lock', async () => {
  await expect(withLock(folder, () => Promise.reject(new Error('failed')))).rejects.toThrow('failed');
  expect(await readdir(folder)).toEqual([]);
});

test.runIf(process.platform === 'linux')('a process id that has been reused holds nothing', async () => {
  await writeFile(join(folder, `.lock-${process.pid}-0-00000000@${encodeURIComponent(hostname())}`), '');
  expect(await enter()).toBe('entered');
});

test("another machine's claim holds until it falls silent", async () => {
  const claim = join(folder, '.lock-1-1-00000000@another-machine');
  await writeFile(claim, '');
  await expect(enter()).rejects.toThrow(`If it has ended, delete ${claim}`);
  await utimes(claim, 0, 0);
  expect(await enter()).toBe('entered');
});
