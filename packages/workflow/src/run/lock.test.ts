import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readdir, rm, stat, utimes, writeFile } from 'node:fs/promises';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { startHeartbeat } from './heartbeat.ts';
import { type LockOptions, withLock } from './lock.ts';

let folder: string;
const enter = (options?: LockOptions) => withLock(folder, () => Promise.resolve('entered'), options);

function start(script: string) {
  const flags = ['--import=tsx', '--conditions=medalist-source', '--input-type=module'];
  const child = spawn(process.execPath, [...flags, '--eval', script, folder]);
  onTestFinished(() => void child.kill('SIGKILL'));
  return child;
}

beforeEach(async () => {
  folder = await mkdtemp(join(tmpdir(), 'lock-'));
});
afterEach(() => rm(folder, { recursive: true }));

test('a live process keeps others out, and a killed one does not', async () => {
  const script = `
    import { withLock } from ${JSON.stringify(new URL('lock.ts', import.meta.url).href)};
    await withLock(process.argv[1], () => new Promise(() => { console.log('held'); process.stdin.resume(); }));`;
  const owner = start(script);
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

test("another machine's claim is refused once it beats, and ignored once it has been silent", async () => {
  const claim = join(folder, '.lock-1-1-00000000+fold-0@another-machine');
  await writeFile(claim, '');
  const stop = startHeartbeat(claim, { beatMilliseconds: 20, silenceMilliseconds: Infinity });
  await expect(enter()).rejects.toThrow('in use by process 1 on another-machine');
  await stop();

  const entering = enter();
  expect(await Promise.race([entering, setTimeout(300, 'waiting')])).toBe('waiting');
  await utimes(claim, 0, 0);
  expect(await entering).toBe('entered');
});

test('a part keeps out itself and the whole, and no other part', async () => {
  await withLock(
    folder,
    async () => {
      expect(await enter({ part: 'fold-1' })).toBe('entered');
      await expect(enter({ part: 'fold-0' })).rejects.toThrow('in use');
      await expect(enter()).rejects.toThrow('in use');
    },
    { part: 'fold-0' },
  );
  await withLock(folder, () => expect(enter({ part: 'fold-0' })).rejects.toThrow('in use'));
});

test('those who wait for a part take it in turn', async () => {
  let count = 0;
  async function add(): Promise<void> {
    const read = count;
    await setTimeout(5);
    count = read + 1;
  }
  await Promise.all(Array.from({ length: 8 }, () => withLock(folder, add, { part: 'metrics', waits: true })));
  expect(count).toBe(8);
});

test('a suspended owner that has lost its claim ends when it wakes', async () => {
  const claim = join(folder, 'claim');
  await writeFile(claim, '');
  await utimes(claim, 0, 0);
  const owner = start(`
    import { startHeartbeat } from ${JSON.stringify(new URL('heartbeat.ts', import.meta.url).href)};
    startHeartbeat(${JSON.stringify(claim)}, { beatMilliseconds: 20, silenceMilliseconds: 200 });
    for (;;);`);
  await vi.waitFor(async () => expect((await stat(claim)).mtimeMs).toBeGreaterThan(0), { timeout: 60_000 });
  owner.kill('SIGSTOP');
  await setTimeout(300);
  await rm(claim);
  owner.kill('SIGCONT');
  expect(await once(owner, 'exit')).toEqual([null, 'SIGKILL']);
});
