import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { at, createRandom } from '@medalist/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { binsOf, countConfusions, mergeRareLabels, rocPoints } from './statistics.ts';

const numbers = z.array(z.number());
const sum = (cells: readonly { count: number }[]) => cells.reduce((total, { count }) => total + count, 0);

test("the ROC curve is scikit-learn's, ties included", () => {
  const { x, y, ...rows } = z
    .object({ truth: numbers, scores: numbers, x: numbers, y: numbers })
    .parse(JSON.parse(readFileSync(join(import.meta.dirname, '../fixtures/roc.json'), 'utf8')));
  const near = (value: number): unknown => expect.closeTo(value, 12);
  expect(rocPoints(rows)).toEqual(x.map((value, place) => ({ x: near(value), y: near(at(y, place)) })));
});

test('the ROC curve of many rows has few points, and their area', () => {
  const random = createRandom(1);
  const truth = Array.from({ length: 50_000 }, (_, row) => row % 2);
  const points = rocPoints({ truth, scores: truth.map((label) => random() + label / 2) });
  const area = points.slice(1).reduce((total, { x, y }, place) => {
    const before = at(points, place);
    return total + ((x - before.x) * (y + before.y)) / 2;
  }, 0);
  expect(points.length).toBeLessThan(410);
  expect(area).toBeCloseTo(7 / 8, 2);
});

test('a histogram counts every finite value, in few bins', () => {
  const value = fc.oneof(fc.integer({ min: -50, max: 50 }), fc.float());
  fc.assert(
    fc.property(fc.array(value), (values) => {
      const bins = binsOf(values);
      expect(sum(bins)).toBe(values.filter(Number.isFinite).length);
      expect(bins.length).toBeLessThan(40);
    }),
    { seed: 1 },
  );
  expect(binsOf([3, 5, 3])).toEqual([
    { start: 2.5, end: 3.5, count: 2 },
    { start: 4.5, end: 5.5, count: 1 },
  ]);
});

test('merging rare labels keeps the commonest, and loses no row', () => {
  const confusions = countConfusions(4);
  for (const [truth, predicted, count] of [
    [0, 2, 1],
    [1, 1, 9],
    [1, 0, 2],
    [1, 2, 3],
    [3, 1, 5],
  ] as const) {
    confusions.add(truth, predicted, count);
  }
  const { labels, cells } = mergeRareLabels({ labels: ['a', 'b', 'c', 'd'], cells: confusions.cells() }, 3);
  expect(labels).toEqual(['b', 'd', '(all others)']);
  expect(cells.map(({ truth, predicted, count }) => `${truth}${predicted}: ${count}`).sort()).toEqual([
    '00: 9',
    '02: 5',
    '10: 5',
    '22: 1',
  ]);
});
