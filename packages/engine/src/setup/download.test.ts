// The real pip, against a package index on loopback.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, readdir, readFile, rm, stat } from 'node:fs/promises';
import { createServer, type ServerResponse } from 'node:http';
import { devNull, tmpdir } from 'node:os';
import { join } from 'node:path';
import { at, hashFile, writeWhole } from '@medalist/core';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { ensureFolder, holdsAll } from './cache.ts';
import { fetchRelease } from './download.ts';
import type { Release } from './releases.ts';

const WHEEL = 'example-1.0-cp311-cp311-macosx_12_0_arm64.whl';
const WANTED = [
  'tensorflow/libtensorflow_cc.so.2',
  'tensorflow/libtensorflow_framework.2.dylib',
  'tensorflow/include/tensorflow/c/eager/c_api_experimental.h',
  'nvidia/cuda_nvrtc/lib/libnvrtc-builtins.so.12.9',
  'nvidia/cuda_nvcc/nvvm/libdevice/libdevice.10.bc',
  'nvidia/cuda_nvcc/bin/ptxas',
];
const UNWANTED = ['tensorflow/__init__.py', 'tensorflow/include/Eigen/Core', 'nvidia/cuda_runtime/lib/libculibos.a'];

type Send = (response: ServerResponse, bytes: Buffer) => void;

let scratch: string;
let release: Release;
let send: Send;

const inScratch = (...parts: string[]) => join(scratch, ...parts);
const sendWhole: Send = (response, bytes) => response.end(bytes);

async function writeWheel(): Promise<string> {
  const files = {
    ...Object.fromEntries([...WANTED, ...UNWANTED].map((name) => [name, name.repeat(100)])),
    'example-1.0.dist-info/METADATA': 'Metadata-Version: 2.1\nName: example\nVersion: 1.0\n',
    'example-1.0.dist-info/WHEEL': 'Wheel-Version: 1.0\n',
  };
  const cwd = inScratch('content');
  for (const [name, text] of Object.entries(files)) await writeWhole(join(cwd, name), text);
  execFileSync('python3', ['-m', 'zipfile', '-c', inScratch(WHEEL), ...(await readdir(cwd))], { cwd });
  return inScratch(WHEEL);
}

beforeEach(async () => {
  scratch = await mkdtemp(join(tmpdir(), 'medalist download, '));
  const wheel = await writeWheel();
  const bytes = await readFile(wheel);
  const wheels = [{ name: 'example', version: '1.0', megabytes: 1, sha256: await hashFile(wheel) }];
  release = { name: 'example', platformTags: ['macosx_12_0_arm64'], wheels, libraries: WANTED };
  send = sendWhole;

  const index = createServer(({ url }, response) => {
    if (url === `/${WHEEL}`) send(response.setHeader('content-length', bytes.length), bytes);
    else response.setHeader('content-type', 'text/html').end(`<!DOCTYPE html><a href="/${WHEEL}">${WHEEL}</a>`);
  }).listen(0, '127.0.0.1');
  await once(index, 'listening');
  onTestFinished(() => index.close().closeAllConnections());
  const { port } = z.object({ port: z.number() }).parse(index.address());
  for (const name of Object.keys(process.env)) if (/^PIP_|_proxy$/i.test(name)) vi.stubEnv(name, undefined);
  vi.stubEnv('PIP_CONFIG_FILE', devNull);
  vi.stubEnv('PIP_INDEX_URL', `http://127.0.0.1:${port}/simple`);
  vi.stubEnv('PIP_RESUME_RETRIES', '0');
});

afterEach(async () => {
  vi.unstubAllEnvs();
  await rm(scratch, { recursive: true });
});

const install = () =>
  ensureFolder(inScratch('cache/release'), WANTED, (partial) => fetchRelease(release, partial, () => undefined));

/** The same, as the leader of a process group of its own. */
function installInChild() {
  const from = (file: string) => JSON.stringify(join(import.meta.dirname, file));
  const script = `
    import { ensureFolder } from ${from('cache.ts')};
    import { fetchRelease } from ${from('download.ts')};
    const release = JSON.parse(process.argv[2]);
    await ensureFolder(process.argv[1], release.libraries, (partial) => fetchRelease(release, partial, () => {}));`;
  const flags = ['--conditions=medalist-source', '--import=tsx', '--input-type=module', '--eval', script];
  const args = [...flags, inScratch('cache/release'), JSON.stringify(release)];
  const child = spawn(process.execPath, args, { detached: true, stdio: 'inherit' });
  return { pid: z.number().parse(child.pid), ended: once(child, 'exit') };
}

async function expectWholeCache(): Promise<void> {
  expect(await readdir(inScratch('cache'))).toEqual(['release']);
  for (const name of WANTED) expect(await readFile(inScratch('cache/release', name), 'utf8')).toBe(name.repeat(100));
}

test('two processes at once leave one whole copy of only what the binding needs', async () => {
  const waiting: (() => void)[] = [];
  send = (response, bytes) => {
    if (waiting.push(() => response.end(bytes)) === 2) waiting.forEach((answer) => answer());
  };
  vi.stubEnv('PIP_DEFAULT_TIMEOUT', '100');
  expect(await Promise.all([installInChild().ended, install()])).toEqual([[0, null], undefined]);
  await expectWholeCache();
  expect([...UNWANTED, 'download'].filter((name) => holdsAll(inScratch('cache/release'), [name]))).toEqual([]);
  expect((await stat(inScratch('cache/release/nvidia/cuda_nvcc/bin/ptxas'))).mode & 0o100).not.toBe(0);
});

test('a process that is killed in mid-download blocks nothing, and leaves nothing for long', async () => {
  await mkdir(inScratch('tmp'));
  vi.stubEnv('TMPDIR', inScratch('tmp'));
  const child = installInChild();
  send = (response, bytes) => response.write(bytes.subarray(0, 100), () => process.kill(-child.pid, 'SIGKILL'));
  await child.ended;
  expect(await readdir(inScratch('cache'))).toEqual([expect.stringContaining('partial')]);
  send = sendWhole;
  await install();
  await expectWholeCache();
  expect((await readdir(inScratch('tmp'))).filter((name) => name.startsWith('pip-'))).toEqual([]);
});

test.each<[string, Send, RegExp]>([
  ['corrupt', (response, bytes) => response.end(Buffer.alloc(bytes.length)), /not the published one/],
  ['broken off', (response, bytes) => response.write(bytes.subarray(0, 100), () => response.destroy()), /again/],
])('a wheel that is %s is never used', async (_, sendBadly, remedy) => {
  send = sendBadly;
  await expect(install()).rejects.toThrow(new RegExp(`could not download example 1.0.*${remedy.source}`, 's'));
  expect(await readdir(inScratch('cache'))).toEqual([]);
});

test('a version that the index lacks comes with a remedy', async () => {
  release = { ...release, wheels: [{ ...at(release.wheels, 0), version: '2.0' }] };
  await expect(install()).rejects.toThrow(/No matching distribution.*Check the network/s);
});
