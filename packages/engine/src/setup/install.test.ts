import { execFileSync, spawnSync } from 'node:child_process';
import { mkdir, mkdtemp, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { homedir, hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { at, hashFile, writeWhole } from '@medalist/core';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { cudaEnv, ensureBinding } from './binding.ts';
import { cacheFolder, ensureFolder, holdsAll } from './cache.ts';
import { bindingKey, compileBinding } from './compile.ts';
import { fetchRelease } from './download.ts';
import { findCompiler, findPip } from './programs.ts';
import { type Release, releaseFor } from './releases.ts';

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

  test("clears what an ended process left, but not another host's work", async () => {
    const { pid } = spawnSync(process.execPath, ['--version']);
    const theirs = `.partial-other-${hostname()}+${pid}-a`;
    for (const name of [`.partial-${hostname()}+${pid}-a`, theirs]) await mkdir(join(scratch, name));
    await ensureFolder(join(scratch, 'entry'), ['file'], fillWith('whole'));
    expect((await readdir(scratch)).sort()).toEqual([theirs, 'entry']);
  });

  test('names the remedy when it cannot be written', async () => {
    await writeFile(join(scratch, 'taken'), '');
    await expect(ensureFolder(join(scratch, 'taken/entry'), ['file'], fillWith(''))).rejects.toThrow(/MEDALIST_CACHE/);
  });
});

describe('fetching a release', () => {
  const WANTED = [
    'tensorflow/libtensorflow_cc.so.2',
    'tensorflow/libtensorflow_framework.2.dylib',
    'tensorflow/include/tensorflow/c/eager/c_api_experimental.h',
    'nvidia/cuda_nvrtc/lib/libnvrtc-builtins.so.12.9',
    'nvidia/cuda_nvcc/nvvm/libdevice/libdevice.10.bc',
    'nvidia/cuda_nvcc/bin/ptxas',
  ];
  const UNWANTED = ['tensorflow/__init__.py', 'tensorflow/include/Eigen/Core', 'nvidia/cuda_runtime/lib/libculibos.a'];

  /** Writes a small wheel, and has pip look for wheels there and nowhere else. */
  async function serveRelease(): Promise<Release> {
    const files = {
      ...Object.fromEntries([...WANTED, ...UNWANTED].map((name) => [name, name.repeat(100)])),
      'example-1.0.dist-info/METADATA': 'Metadata-Version: 2.1\nName: example\nVersion: 1.0\n',
      'example-1.0.dist-info/WHEEL': 'Wheel-Version: 1.0\n',
    };
    for (const [name, text] of Object.entries(files)) await writeWhole(join(scratch, 'content', name), text);
    const wheel = join(scratch, 'example-1.0-cp311-cp311-macosx_12_0_arm64.whl');
    const cwd = join(scratch, 'content');
    execFileSync('python3', ['-m', 'zipfile', '-c', wheel, ...(await readdir(cwd))], { cwd });
    vi.stubEnv('PIP_NO_INDEX', '1');
    vi.stubEnv('PIP_FIND_LINKS', `file://${encodeURI(scratch)}`);
    await mkdir(join(scratch, 'release'));
    const wheels = [{ name: 'example', version: '1.0', megabytes: 1, sha256: await hashFile(wheel) }];
    return { name: 'example', platformTags: ['macosx_12_0_arm64'], wheels, libraries: [] };
  }

  test('unpacks only what the binding needs', async () => {
    const folder = join(scratch, 'release');
    await fetchRelease(await serveRelease(), folder, log);
    for (const name of WANTED) expect(await readFile(join(folder, name), 'utf8')).toBe(name.repeat(100));
    expect([...UNWANTED, 'download'].filter((name) => holdsAll(folder, [name]))).toEqual([]);
    expect((await stat(join(folder, 'nvidia/cuda_nvcc/bin/ptxas'))).mode & 0o100).not.toBe(0);
  });

  test.each([
    [{ sha256: '0'.repeat(64) }, /could not download example 1.0.*not the published one/s],
    [{ version: '2.0' }, /No matching distribution.*Check the network/s],
  ])('explains a failed download: %o', async (change, message) => {
    const release = await serveRelease();
    const wheels = [{ ...at(release.wheels, 0), ...change }];
    await expect(fetchRelease({ ...release, wheels }, join(scratch, 'release'), log)).rejects.toThrow(message);
  });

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
