import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { createRandom, deriveSeed, normal, shuffled, writeWhole } from './index.ts';

test('a failed write leaves the old file and nothing else', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'medalist-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const path = join(folder, 'file');
  await writeWhole(path, 'old');
  function* failing() {
    yield 'half';
    throw new Error('disk full');
  }
  await expect(writeWhole(path, failing())).rejects.toThrow('disk full');
  expect(await readFile(path, 'utf8')).toBe('old');
  expect(await readdir(folder)).toEqual(['file']);
});

test('shuffling is a permutation that its seed repeats', () => {
  fc.assert(
    fc.property(fc.array(fc.integer()), fc.nat(), (items, seed) => {
      const result = shuffled(items, createRandom(seed));
      expect(result.toSorted()).toEqual(items.toSorted());
      expect(result).toEqual(shuffled(items, createRandom(seed)));
    }),
    { seed: 1 },
  );
});

test('different paths give different seeds', () => {
  const seeds = Array.from({ length: 2000 }, (_, index) => deriveSeed(index % 40, 'step', Math.floor(index / 40)));
  expect(new Set(seeds).size).toBe(seeds.length);
});

test('normal draws have mean 0 and variance 1', () => {
  const random = createRandom(3);
  const draws = Array.from({ length: 50_000 }, () => normal(random));
  expect(draws.reduce((sum, x) => sum + x, 0) / draws.length).toBeCloseTo(0, 1);
  expect(draws.reduce((sum, x) => sum + x * x, 0) / draws.length).toBeCloseTo(1, 1);
});
