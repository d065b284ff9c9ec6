import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { fixture } from '../test/files.ts';
import { assignFolds, foldsFromColumn } from './index.ts';

const numbers = z.array(z.number());
const references = z
  .array(z.object({ name: z.string(), labels: numbers.optional(), groups: numbers.optional(), folds: numbers }))
  .parse(JSON.parse(readFileSync(fixture('folds.json'), 'utf8')));

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const spread = (counts: number[]) => Math.max(...counts) - Math.min(...counts);

/** For each class, its number of rows in each fold. */
function countByClass(foldOfRow: Iterable<number>, foldCount: number, labels?: number[]): number[][] {
  const folds = [...foldOfRow];
  return [...new Set(labels ?? [undefined])].map((label) =>
    Array.from(
      { length: foldCount },
      (_, fold) => folds.filter((own, row) => own === fold && labels?.[row] === label).length,
    ),
  );
}

/** What StratifiedGroupKFold minimises: the standard deviation of a class's share per fold, averaged over classes. */
function imbalance(foldOfRow: Iterable<number>, labels?: number[]): number {
  const deviations = countByClass(foldOfRow, 5, labels).map((counts) =>
    Math.sqrt(sum(counts.map((count) => (count / sum(counts) - 1 / 5) ** 2)) / 5),
  );
  return sum(deviations) / deviations.length;
}

test.each(references)("is as balanced as scikit-learn's $name", ({ labels, groups, folds }) => {
  for (let seed = 0; seed < 10; seed++) {
    const { foldOfRow } = assignFolds({ rowCount: folds.length, foldCount: 5, seed, labels, groups });
    expect(imbalance(foldOfRow, labels)).toBeLessThanOrEqual(imbalance(folds, labels) + 1e-12);
  }
});

test('without links, folds differ by at most one row, overall and in each class', () => {
  const labelLists = fc.array(fc.nat(6), { minLength: 7, maxLength: 80, size: 'max' });
  fc.assert(
    fc.property(labelLists, fc.integer({ min: 2, max: 7 }), fc.nat(), (labels, foldCount, seed) => {
      const { foldOfRow } = assignFolds({ rowCount: labels.length, foldCount, seed, labels });
      for (const counts of [...countByClass(foldOfRow, foldCount, labels), ...countByClass(foldOfRow, foldCount)]) {
        expect(spread(counts)).toBeLessThanOrEqual(1);
      }
    }),
    { seed: 1 },
  );
});

test('groups and identical rows are never split, and no fold is empty', () => {
  const row = fc.record({ label: fc.nat(3), group: fc.option(fc.nat(30)), key: fc.nat(60) });
  const loners = [100, 101, 102].map((key) => ({ label: 0, group: null, key }));
  fc.assert(
    fc.property(fc.array(row, { maxLength: 60, size: 'max' }), fc.nat(), (drawn, seed) => {
      const rows = [...drawn, ...loners];
      const [labels, groups, keys] = [rows.map((r) => r.label), rows.map((r) => r.group), rows.map((r) => r.key)];
      const { foldOfRow } = assignFolds({ rowCount: rows.length, foldCount: 3, seed, labels, groups, keys });
      expect(new Set(foldOfRow)).toEqual(new Set([0, 1, 2]));
      rows.forEach(({ group, key }, index) => {
        expect(foldOfRow[index]).toBe(foldOfRow[keys.indexOf(key)]);
        if (group !== null) expect(foldOfRow[index]).toBe(foldOfRow[groups.indexOf(group)]);
      });
    }),
    { seed: 1 },
  );
});

test('the seed alone decides the split', () => {
  const split = (seed: number) => assignFolds({ rowCount: 40, foldCount: 4, seed }).foldOfRow;
  expect(split(1)).toEqual(split(1));
  expect(split(1)).not.toEqual(split(2));
});

test('classes that cannot reach every fold are reported, and keep their rows', () => {
  const labels = ['common', 'common', 'common', 'single', 'copied', 'copied', 'copied'];
  const { foldOfRow, rareClasses } = assignFolds({ rowCount: 7, foldCount: 3, seed: 0, labels, keys: 'abcdeee' });
  expect(foldOfRow).toHaveLength(7);
  expect(rareClasses).toEqual([
    { label: 'single', rowCount: 1, foldCount: 1 },
    { label: 'copied', rowCount: 3, foldCount: 1 },
  ]);
});

test('an impossible split says why', () => {
  const chained = { rowCount: 4, foldCount: 2, seed: 0, groups: 'aabb', keys: 'xyyz' };
  expect(() => assignFolds(chained)).toThrow('Cannot make 2 folds from 4 rows, which form 1 set');
  expect(() => assignFolds({ rowCount: 3, foldCount: 5, seed: 0 })).toThrow('Cannot make 5 folds from 3 rows.');
  expect(() => assignFolds({ rowCount: 3, foldCount: 1, seed: 0 })).toThrow('2 or more');
  expect(() => assignFolds({ rowCount: 3, foldCount: 2, seed: 0, labels: [1] })).toThrow('one entry for each');
});

test('a fold column is numbered in natural order, with its leaks and rare classes reported', () => {
  expect(foldsFromColumn(['10', '2', ' 2.0', 1, '10'], { labels: 'aaaab', keys: 'vwxwv' })).toEqual({
    foldCount: 3,
    foldOfRow: Int32Array.of(2, 1, 1, 0, 2),
    foldNames: ['1', '2', '10'],
    rareClasses: [{ label: 'b', rowCount: 1, foldCount: 1 }],
    leakingRows: [1, 3],
  });
});

test.each([
  [[0, null, 1], 'line 3: "" is not a fold'],
  [[0, 1, -1], 'line 4: "-1" is not a fold'],
  [[3, 3], 'and has 1.'],
  [Array.from({ length: 101 }, (_, row) => row), 'and has 101.'],
])('rejects fold column %#', (column, message) => {
  expect(() => foldsFromColumn(column, { where: (row) => `line ${row + 2}` })).toThrow(message);
});
