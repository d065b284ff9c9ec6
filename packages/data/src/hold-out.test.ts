import fc from 'fast-check';
import { expect, test } from 'vitest';
import { holdOut } from './index.ts';

const heldRows = (sides: Int32Array) => [...sides.keys()].filter((row) => sides[row] === 0);
const rowsOf = <T>(rowCount: number, valueOf: (row: number) => T) =>
  Array.from({ length: rowCount }, (_, row) => valueOf(row));

test('the seed decides the rows', () => {
  const split = (seed: number) => holdOut({ rowCount: 100, share: 0.2, seed });
  expect(heldRows(split(1))).toHaveLength(20);
  expect(new Set(split(1))).toEqual(new Set([0, -1]));
  expect(split(1)).toEqual(split(1));
  expect(split(1)).not.toEqual(split(2));
});

test('without links, the total and every class are within a row of their share', () => {
  const sizes = fc.array(fc.integer({ min: 2, max: 40 }), { minLength: 1, maxLength: 30 });
  const property = fc.property(sizes, fc.integer({ min: 5, max: 50 }), fc.nat(), (classSizes, percent, seed) => {
    const labels = classSizes.flatMap((size, label) => rowsOf(size, () => label));
    const share = percent / 100;
    const held = heldRows(holdOut({ rowCount: labels.length, share, seed, labels }));
    expect(Math.abs(held.length - share * labels.length)).toBeLessThan(1);
    classSizes.forEach((size, label) => {
      expect(Math.abs(held.filter((row) => labels[row] === label).length - share * size)).toBeLessThan(1.001);
    });
  });
  fc.assert(property, { seed: 1 });
});

test('linked rows stay together, and every class keeps a training row', () => {
  const row = fc.record({ label: fc.nat(8), group: fc.option(fc.nat(40), { freq: 2 }), key: fc.nat(200) });
  const rows = fc.array(row, { minLength: 25, maxLength: 60 });
  const property = fc.property(rows, fc.integer({ min: 1, max: 99 }), (all, percent) => {
    const labels = all.map(({ label }) => label);
    const [groups, keys] = [all.map(({ group }) => group), all.map(({ key }) => key)];
    const sides = holdOut({ rowCount: all.length, share: percent / 100, seed: 1, labels, groups, keys });
    expect(sides).toContain(0);
    expect(new Set(labels.filter((_, index) => sides[index] === -1))).toEqual(new Set(labels));
    for (const links of [groups, keys]) {
      expect(links.filter((link, index) => link !== null && sides[index] !== sides[links.indexOf(link)])).toEqual([]);
    }
  });
  fc.assert(property, { seed: 1 });
});

test('groups of mixed classes give about the share of each class', () => {
  const labels = rowsOf(3000, (row) => (row % 11 === 0 ? 'rare' : `common ${row % 3}`));
  const groups = rowsOf(3000, (row) => Math.floor(Math.sqrt(row) * 3));
  const held = heldRows(holdOut({ rowCount: 3000, share: 0.2, seed: 1, labels, groups }));
  expect(Math.abs(held.length - 600)).toBeLessThan(20);
  expect(Math.abs(held.filter((row) => labels[row] === 'rare').length - 55)).toBeLessThan(5);
});

test('a group far above the share is held out only if nothing else can be', () => {
  const groups = rowsOf(100, (row) => (row < 90 ? 'large' : row));
  expect(heldRows(holdOut({ rowCount: 100, share: 0.2, seed: 1, groups }))).toEqual(rowsOf(10, (row) => 90 + row));
  expect(holdOut({ rowCount: 5, share: 0.01, seed: 1, groups: [1, 1, 1, 2, 2] })).toEqual(
    Int32Array.of(-1, -1, -1, 0, 0),
  );
});

test.each([
  [{ rowCount: 0 }, 'Cannot take validation rows from 0 rows'],
  [{ rowCount: 3, labels: ['a', 'b', 'c'] }, 'some class would have none left to train on'],
  [{ rowCount: 3, keys: [1, 1, 1] }, '3 rows, which form 1 sets'],
  [{ rowCount: 9, share: 20 }, 'Give a share between 0 and 1'],
])('refuses %j', (options, message) => {
  expect(() => holdOut({ share: 0.2, seed: 1, ...options })).toThrow(message);
});
