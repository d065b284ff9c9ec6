import { existsSync } from 'node:fs';
import { mkdtemp, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeWhole } from '@medalist/core';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { cudaEnv, ensureBinding } from './binding.ts';
import { cacheFolder, ensureFolder } from './cache.ts';
import { bindingKey, compileBinding } from './compile.ts';
import { findCompiler, findPip } from './programs.ts';
import { releaseFor } from './releases.ts';

let scratch: string;
const log = vi.fn<(line: string) => void>();

beforeEach(async () => {
  scratch = await mkdtemp(join(tmpdir(), 'medalist set-up, '));
  log.mockClear();
});

afterEach(async () => {
  vi.unstubAllEnvs();
  await rm(scratch, { recursive: true });
});

describe('the cache', () => {
  const fillWith = (text: string) => (partial: string) => writeFile(join(partial, 'file'), text);

  test("follows MEDALIST_CACHE, then XDG, then the platform's custom", () => {
    expect(cacheFolder({ MEDALIST_CACHE: '/a', XDG_CACHE_HOME: '/b' }, 'linux')).toBe('/a');
    expect(cacheFolder({ MEDALIST_CACHE: '', XDG_CACHE_HOME: '/b' }, 'linux')).toBe('/b/medalist');
    expect(cacheFolder({ XDG_CACHE_HOME: 'b' }, 'linux')).toBe(join(homedir(), '.cache/medalist'));
    expect(cacheFolder({}, 'darwin')).toBe(join(homedir(), 'Library/Caches/medalist'));
    expect(() => cacheFolder({ MEDALIST_CACHE: 'cache' })).toThrow(/absolute path/);
  });

  test('keeps nothing of a failed fill', async () => {
    const filling = ensureFolder(join(scratch, 'entry'), ['file'], async (partial) => {
      await fillWith('half')(partial);
      throw new Error('stopped');
    });
    await expect(filling).rejects.toThrow('stopped');
    expect(await readdir(scratch)).toEqual([]);
  });

  test('keeps the first of two fills that overlap', async () => {
    const folder = join(scratch, 'entry');
    await ensureFolder(folder, ['file'], async (partial) => {
      await fillWith('slow')(partial);
      await ensureFolder(folder, ['file'], fillWith('quick'));
    });
    expect(await readFile(join(folder, 'file'), 'utf8')).toBe('quick');
    expect(await readdir(scratch)).toEqual(['entry']);
  });

  test('replaces a folder that has lost a file', async () => {
    await writeWhole(join(scratch, 'entry/other'), '');
    await ensureFolder(join(scratch, 'entry'), ['file'], fillWith('whole'));
    expect(await readdir(join(scratch, 'entry'))).toEqual(['file']);
  });

  test.skipIf(!existsSync('/dev/full'))('on a full disk, names the remedy and keeps nothing', async () => {
    const filling = ensureFolder(join(scratch, 'entry'), ['file'], () => writeFile('/dev/full', 'bytes'));
    await expect(filling).rejects.toThrow(/no space left.*MEDALIST_CACHE/);
    expect(await readdir(scratch)).toEqual([]);
  });

  test('names the remedy when it cannot be written', async () => {
    await writeFile(join(scratch, 'taken'), '');
    await expect(ensureFolder(join(scratch, 'taken/entry'), ['file'], fillWith(''))).rejects.toThrow(/MEDALIST_CACHE/);
  });
});

describe('a release', () => {
  test.each([
    ['win32-x64', 'cpu', /WSL2/],
    ['darwin-x64', 'cpu', /Supported: .*arm64 build of Node/],
    ['freebsd-x64', 'cpu', /no build for freebsd-x64/],
    ['linux-arm64', 'cuda', /linux-x64 only/],
  ] as const)('%s has no %s build, and says what to do', (platform, build, message) => {
    expect(() => releaseFor(platform, build)).toThrow(message);
  });
});

describe('the binding', () => {
  const release = releaseFor('linux-x64', 'cpu');

  test('once built, needs neither pip nor a compiler, and says nothing', async () => {
    const first = await ensureBinding({ log: () => undefined });
    vi.stubEnv('PATH', scratch);
    expect(await ensureBinding({ build: first.build, log })).toEqual(first);
    expect((await stat(first.bindingPath)).size).toBeGreaterThan(0);
    expect(log).not.toHaveBeenCalled();
  });

  test('names a missing compiler before any download, and a missing pip', async () => {
    vi.stubEnv('PATH', scratch);
    vi.stubEnv('MEDALIST_CACHE', scratch);
    vi.stubEnv('CXX', '');
    await expect(ensureBinding({ log })).rejects.toThrow(/needs a C\+\+17 compiler.*apt install g\+\+/);
    expect(log).not.toHaveBeenCalled();
    await expect(findPip()).rejects.toThrow(/pip, which was not found.*apt install python3-pip/);
    vi.stubEnv('CXX', 'absent++');
    await expect(findCompiler()).rejects.toThrow('CXX is "absent++"');
  });

  test('is never downloaded into a bundle', async () => {
    vi.stubEnv('MEDALIST_CACHE', scratch);
    vi.stubEnv('MEDALIST_BUNDLED_BUILD', 'cpu');
    await expect(ensureBinding({ log })).rejects.toThrow(/bundle lacks some of its engine/);
  });

  test('is keyed by its sources', async () => {
    await writeFile(join(scratch, 'a.h'), 'int a;');
    const key = bindingKey(release, scratch);
    expect(bindingKey(release, scratch)).toBe(key);
    await writeFile(join(scratch, 'a.h'), 'int b;');
    expect(bindingKey(release, scratch)).not.toBe(key);
  });

  test("quotes the compiler's complaint", async () => {
    await writeFile(join(scratch, 'a.cc'), '#error no good\n');
    const compiling = compileBinding(scratch, { release, sources: scratch, compiler: await findCompiler() });
    await expect(compiling).rejects.toThrow(/could not build.*no good.*CXX/s);
  });

  test("points XLA to the CUDA compiler and keeps the user's flags", () => {
    expect(cudaEnv('/a b', '--x')).toEqual({ XLA_FLAGS: '--x --xla_gpu_cuda_data_dir="/a b/nvidia/cuda_nvcc"' });
    expect(cudaEnv('/a', '--xla_gpu_cuda_data_dir=/theirs')).toEqual({});
  });
});
