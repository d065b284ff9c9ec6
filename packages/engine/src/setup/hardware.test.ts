import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { writeWhole } from '@medalist/core';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { describeCpu } from './cpu.ts';
import { findNvidiaCards, gpuObstacle, type GpuSurvey, surveyGpus, whyNoGpu } from './gpu.ts';

vi.mock(import('node:os'), async (original) => ({ ...(await original()), availableParallelism: () => 16 }));

let scratch: string;

beforeEach(async () => {
  scratch = await mkdtemp(join(tmpdir(), 'medalist-hardware-'));
});

afterEach(async () => {
  vi.unstubAllEnvs();
  await rm(scratch, { recursive: true });
});

describe('the CPU', () => {
  async function cpuWith(files: Record<string, string>) {
    for (const [path, text] of Object.entries(files)) await writeWhole(join(scratch, path), `${text}\n`);
    return describeCpu(scratch);
  }

  test.each([
    ['avx2 avx512_bf16 fma', true],
    ['amx_bf16', true],
    ['avx2 avx512f', false],
  ])('with flags %s has bf16: %s', async (flags, hasBf16) => {
    const cpu = await cpuWith({ 'proc/cpuinfo': `model name\t: Example 9\nflags\t\t: ${flags}` });
    expect(cpu).toEqual({ name: 'Example 9', cores: 16, hasBf16 });
  });

  test.each([
    ['max 100000', 16],
    ['250000 100000', 2],
    ['50000 100000', 1],
    ['6400000 100000', 16],
  ])('under a parent group with cpu.max %s has %i cores', async (limit, cores) => {
    const files = { 'sys/fs/cgroup/a/cpu.max': limit, 'sys/fs/cgroup/a/b/cpu.max': 'max 100000' };
    expect((await cpuWith({ 'proc/self/cgroup': '0::/a/b', ...files })).cores).toBe(cores);
  });

  test.each([
    ['-1', 16],
    ['300000', 3],
  ])("in a container with cgroup v1's quota %s has %i cores", async (quota, cores) => {
    const cpu = await cpuWith({
      'proc/self/cgroup': '5:memory:/docker/1\n4:cpu,cpuacct:/docker/1',
      'sys/fs/cgroup/cpu/cpu.cfs_quota_us': quota,
      'sys/fs/cgroup/cpu/cpu.cfs_period_us': '100000',
    });
    expect(cpu.cores).toBe(cores);
  });
});

describe('NVIDIA cards', () => {
  const card = { name: 'Tesla T4', computeCapability: 7.5, memoryMiB: 15360, driver: '550.54.15' };
  const usable: GpuSurvey = {
    platform: 'linux-x64',
    cards: [card],
    driverComplaint: undefined,
    isOnBus: true,
    visibleDevices: undefined,
  };

  async function installSmi(output: string, exitCode: number): Promise<void> {
    await writeFile(join(scratch, 'nvidia-smi'), `#!/bin/sh\necho '${output}'\nexit ${exitCode}\n`, { mode: 0o755 });
  }

  beforeEach(() => void vi.stubEnv('PATH', scratch));

  test('are none without nvidia-smi', () => {
    expect(surveyGpus()).toMatchObject({ cards: [], driverComplaint: undefined });
  });

  test("are read from nvidia-smi's table", async () => {
    await installSmi('Tesla T4, 7.5, 15360, 550.54.15\nNVIDIA GB10, 12.1, [N/A], 580.95', 0);
    const shared = { name: 'NVIDIA GB10', computeCapability: 12.1, memoryMiB: 0, driver: '580.95' };
    expect(findNvidiaCards()).toEqual([card, shared]);
  });

  test("are none when nvidia-smi fails, and the user hears the driver's words", async () => {
    await installSmi('Failed to initialize NVML: Driver/library version mismatch', 18);
    expect(findNvidiaCards()).toEqual([]);
    expect(whyNoGpu('cpu', { ...surveyGpus(), platform: 'linux-x64' })).toMatch(/version mismatch.*reboot/);
  });

  test.each<[Partial<GpuSurvey>, RegExp]>([
    [{ platform: 'darwin-arm64', cards: [] }, /this is darwin-arm64/],
    [{ cards: [], isOnBus: false }, /No NVIDIA card/],
    [{ cards: [] }, /card but no driver/],
    [{ cards: [{ ...card, driver: '520.61.05' }] }, /520.61.05 is too old.*525/],
    [{ visibleDevices: '' }, /CUDA_VISIBLE_DEVICES is ""/],
    [{ visibleDevices: '-1' }, /CUDA_VISIBLE_DEVICES is "-1"/],
    [{ visibleDevices: '1,0' }, /CUDA_VISIBLE_DEVICES is "1,0"/],
    [{}, /Tesla T4.*TF_CPP_MIN_LOG_LEVEL=0/],
  ])('that go unused are explained: %j', (change, message) => {
    expect(whyNoGpu('cuda', { ...usable, ...change })).toMatch(message);
  });

  test('that go unused because the CPU build is loaded are explained', () => {
    expect(whyNoGpu('cpu', usable)).toMatch(/CPU build/);
  });

  test.each([undefined, '0', '0,7', 'GPU-8932f937'])('are usable with CUDA_VISIBLE_DEVICES %s', (visibleDevices) => {
    expect(gpuObstacle({ ...usable, visibleDevices })).toBeUndefined();
  });
});
