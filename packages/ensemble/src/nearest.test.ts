import { readFileSync } from 'node:fs';
import { Readable } from 'node:stream';
import { at } from '@medalist/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { nearestTexts } from './nearest.ts';

const strings = z.array(z.string());
const { trainingTexts, candidates, similarities } = z
  .object({ trainingTexts: strings, candidates: strings, similarities: z.array(z.number()) })
  .parse(JSON.parse(readFileSync(new URL('../fixtures/nearest/nearest.json', import.meta.url), 'utf8')));

const ranking = [...candidates.keys()]
  .filter((index) => at(similarities, index) > 0)
  .sort((a, b) => at(similarities, b) - at(similarities, a));

test.each([1, 5, 100])("the nearest %i are scikit-learn's", async (count) => {
  const nearest = await nearestTexts(Readable.from(candidates), { trainingTexts, count });
  expect(nearest.map(({ index }) => index)).toEqual(ranking.slice(0, count));
  for (const { text, similarity, index } of nearest) {
    expect(text).toBe(candidates[index]);
    expect(similarity).toBeCloseTo(at(similarities, index), 6);
  }
});

test('any stream gives its best texts once each, from where they first came, and no training text', async () => {
  const stream = fc.array(fc.constantFrom(...candidates, ...trainingTexts), { maxLength: 150, size: 'max' });
  const property = fc.asyncProperty(stream, fc.integer({ min: 1, max: 12 }), async (texts, count) => {
    const expected = ranking.map((index) => texts.indexOf(at(candidates, index))).filter((index) => index >= 0);
    const nearest = await nearestTexts(texts, { trainingTexts, count });
    expect(nearest.map(({ index }) => index)).toEqual(expected.slice(0, count));
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('ties go to the earlier text', async () => {
  const nearest = await nearestTexts(['a x', 'a y', 'a z', 'a w', 'a x', 'a v'], { trainingTexts: ['a b'], count: 2 });
  expect(nearest.map(({ index }) => index)).toEqual([0, 1]);
});

test('more distinct words than the cache holds are never mistaken for each other', async () => {
  const numbers = Array.from({ length: 200_000 }, (_, index) => String(100_000 + index));
  const own = numbers.slice(0, 100);
  const nearest = await nearestTexts(numbers, { trainingTexts: [own.join(' ')], count: 1000 });
  expect(nearest.map(({ text }) => text)).toEqual(own);
});

test('a stream is stopped by the signal, even one that never waits', async () => {
  const controller = new AbortController();
  function* endless() {
    setImmediate(() => controller.abort());
    for (;;) yield '1 2 3';
  }
  await expect(nearestTexts(endless(), { trainingTexts, count: 1, signal: controller.signal })).rejects.toThrow(
    /aborted/,
  );
});

test('a bad count and empty training texts are named', async () => {
  await expect(nearestTexts([], { trainingTexts, count: 0 })).rejects.toThrow('from 1 up, not 0');
  await expect(nearestTexts([], { trainingTexts: [' '], count: 1 })).rejects.toThrow('training texts are empty');
});
