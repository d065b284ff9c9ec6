import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type Machine, type Needs, slotsOf } from './slots.ts';
import { gatherArguments, offersGpus, readSlurmOptions, trainingArguments } from './slurm-options.ts';

const BOX: Machine = { cores: 16, cardCount: 4, visibleDevices: undefined };
const NEEDS: Needs = { device: 'auto', replicas: 1, threads: null };

const devicesOf = (
  machine: Partial<Machine>,
  needs: Partial<Needs>,
  typed: { devices?: string; workers?: number } = {},
) =>
  slotsOf({ ...BOX, ...machine }, { ...NEEDS, ...needs }, { devices: typed.devices, workers: typed.workers }).map(
    (slot) => slot.CUDA_VISIBLE_DEVICES,
  );

test('a job gets as many of the devices as it has replicas', () => {
  expect(devicesOf({}, {})).toEqual(['0', '1', '2', '3']);
  expect(devicesOf({}, { replicas: 2 }, { devices: '3,1,0' })).toEqual(['3,1']);
  expect(devicesOf({ visibleDevices: '2,GPU-ab' }, {}, { devices: '1' })).toEqual(['GPU-ab']);
  expect(() => devicesOf({}, { replicas: 3 }, { devices: '0,1' })).toThrow('need 3 GPUs, and there are 2');
  expect(() => devicesOf({ visibleDevices: '' }, { device: 'gpu' })).toThrow('none is visible');
  for (const devices of ['4', '0,0', '0,', 'a']) expect(() => devicesOf({}, {}, { devices })).toThrow('each GPU once');
});

test('no two workers share a GPU, or get one outside the allocation', () => {
  const visibleSets = fc.uniqueArray(fc.nat(15).map(String), { minLength: 3 });
  const property = fc.property(visibleSets, fc.integer({ min: 1, max: 3 }), (visible, replicas) => {
    const used = devicesOf({ cardCount: 16, visibleDevices: visible.join() }, { replicas }).flatMap((own) =>
      own?.split(','),
    );
    expect(used).toEqual(visible.slice(0, visible.length - (visible.length % replicas)));
  });
  fc.assert(property, { seed: 1 });
});

test('without a GPU the cores are shared', () => {
  const workers = (cores: number, threads: number | null = null) =>
    devicesOf({ cores, cardCount: 0 }, { threads }).length;
  expect([workers(1), workers(2), workers(16), workers(16, 8), workers(2, 8)]).toEqual([1, 2, 4, 2, 1]);
  expect(devicesOf({}, { device: 'cpu' }, { workers: 3 })).toEqual([undefined, undefined, undefined]);
});

test('Slurm is asked for a GPU per replica, unless the user asks, and for none to gather', () => {
  const needs = { device: 'gpu', replicas: 4, threads: 6 } as const;
  expect(trainingArguments([], needs)).toEqual(expect.arrayContaining(['--gres=gpu:4', '--cpus-per-task=6']));
  const own = readSlurmOptions(['gpus=a100:4', 'mem-per-gpu=9G', 'exclusive', 'comment=$(x) y']);
  expect(trainingArguments(own, needs)).not.toContain('--gres=gpu:4');
  expect(gatherArguments(own, ['--mem=2G']).slice(3)).toEqual(['--exclusive', '--comment=$(x) y', '--mem=2G']);
  expect(() => readSlurmOptions(['-p gpu'])).toThrow('the long name');
});

test('device=auto takes GPUs where the partition has them', () => {
  const listing = 'cpu* (null)\nbig (null)\nbig mps:9,gpu:a100:4(S:0-1)';
  expect(offersGpus(listing, [], undefined)).toBe(false);
  expect(offersGpus(listing, [], 'big')).toBe(true);
  expect(offersGpus(listing, ['--partition=big'], 'cpu')).toBe(true);
});
