import { createRandom } from '@medalist/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { maskPieces, swapEntities, wholeEntities, type Word } from './augment.ts';

/** Words of one piece each. */
const entity = (label: number, ids: readonly number[]) =>
  ids.map((id, index): Word => {
    const [begins, ends] = [label > 0 && index === 0, label > 0 && index === ids.length - 1];
    return { label, ids: Int32Array.of(id), share: 1, begins, ends };
  });
const idsOf = (words: readonly Word[]) => words.flatMap(({ ids }) => [...ids]);
const always = (...donors: number[][]) => ({
  donors: new Map([[1, donors.map((ids) => entity(1, ids))]]),
  swapShare: 1,
});

test('a longer entity pushes out plain words at the end, or else at the start, and never an entity', () => {
  const swap = (...parts: Word[][]) => idsOf(swapEntities(parts.flat(), always([8, 9]), createRandom(0)));
  expect(swap(entity(0, [1]), entity(1, [2]), entity(0, [3, 4]))).toEqual([1, 8, 9, 3]);
  expect(swap(entity(0, [1, 2]), entity(1, [3]))).toEqual([2, 8, 9]);
  expect(swap(entity(2, [1]), entity(1, [2]))).toEqual([1, 2]);
});

test("an entity's repeats get one stand-in, and one that the window cuts stays", () => {
  const words = [entity(1, [5, 6]).slice(1), entity(1, [2]), entity(0, [1]), entity(1, [2])].flat();
  const results = [...Array(20).keys()].map((seed) =>
    idsOf(swapEntities(words, always([8], [9]), createRandom(seed))).join(),
  );
  expect(new Set(results)).toEqual(new Set(['6,8,1,8', '6,9,1,9']));
});

test('swapping keeps every entity and its type, and never lengthens a window', () => {
  const parts = fc.array(fc.tuple(fc.nat(2), fc.array(fc.nat(50), { minLength: 1, maxLength: 3 })));
  const typesOf = (words: readonly Word[]) => wholeEntities(words).map(([start]) => words[start]?.label);
  const property = fc.property(parts, fc.nat(), (given, seed) => {
    const words = given.flatMap(([label, ids]) => entity(label, ids));
    const swapped = swapEntities(words, always([60], [61, 62, 63]), createRandom(seed));
    expect(idsOf(swapped).length).toBeLessThanOrEqual(words.length);
    expect(typesOf(swapped)).toEqual(typesOf(words));
  });
  fc.assert(property, { seed: 1 });
});

test('masking hides its share of the pieces, and leaves the given words alone', () => {
  const words = entity(0, Array<number>(4000).fill(7));
  const masked = idsOf(maskPieces(words, { maskId: 3, chance: 0.1 }, createRandom(0)));
  expect(masked.filter((id) => id === 3).length / 4000).toBeCloseTo(0.1, 1);
  expect(idsOf(words)).not.toContain(3);
});
