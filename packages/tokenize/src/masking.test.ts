import { at, createRandom } from '@medalist/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createMasker, type Masked, maskedCount, type MaskingOptions, type TokenTable } from './index.ts';

const [MASK, WORD, PIECE] = [4, 5, 6];
const IDS = Array.from({ length: 1000 }, (_, id) => id);
const table: TokenTable = {
  tokens: IDS.map(String),
  continuesWord: Uint8Array.from(IDS, (id) => Number(id === PIECE)),
  isSpecial: Uint8Array.from(IDS, (id) => Number(id <= MASK)),
  maskId: MASK,
};
const words = (length: number) => new Array<number>(length).fill(WORD);

function draws(ids: number[], options: MaskingOptions, count: number): Masked[] {
  const [mask, random] = [createMasker(table, options), createRandom(1)];
  return Array.from({ length: count }, () => mask(ids, random));
}

/** Within four standard errors. */
function expectRate<T>(items: readonly T[], holds: (item: T) => boolean, rate: number): void {
  const error = items.filter(holds).length / items.length - rate;
  expect(Math.abs(error)).toBeLessThan(4 * Math.sqrt((rate * (1 - rate)) / items.length));
}

test('the count follows from the length and the share', () => {
  expect([0, 1, 3, 20, 128].map((length) => maskedCount(length, 0.15))).toEqual([0, 1, 1, 3, 19]);
});

test('exactly that many ordinary tokens are chosen, nothing else changes, and at most one word is split', () => {
  const sequence = fc.array(fc.constantFrom(1, 3, WORD, WORD, PIECE, PIECE), { maxLength: 60, size: 'max' });
  const property = fc.property(sequence, fc.integer({ min: 1, max: 100 }), fc.nat(), (original, percent, seed) => {
    const mask = createMasker(table, { share: percent / 100 });
    const input = Int32Array.from(original);
    const { ids, positions } = mask(input, createRandom(seed));
    expect([...input]).toEqual(original);
    expect(mask(input, createRandom(seed))).toEqual({ ids, positions });

    const chosen = new Set(positions);
    const ordinary = [...original.keys()].filter((position) => at(original, position) > MASK);
    expect([...positions]).toEqual(ordinary.filter((position) => chosen.has(position)));
    expect(positions).toHaveLength(Math.min(ordinary.length, maskedCount(original.length, percent / 100)));
    expect(original.every((id, position) => chosen.has(position) || ids[position] === id)).toBe(true);
    const inside = ordinary.filter((position) => original[position] === PIECE && ordinary.includes(position - 1));
    expect(inside.filter((position) => chosen.has(position) !== chosen.has(position - 1)).length).toBeLessThan(2);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('words stay whole wherever they can make up the count, unless that is switched off', () => {
  const ids = Array.from({ length: 40 }, (_, position) => (position % 2 === 0 ? WORD : PIECE));
  const isWhole = ({ positions }: Masked) => positions.every((position) => positions.includes(position ^ 1));
  expect(draws(ids, {}, 200).every(isWhole)).toBe(true);
  expect(draws(ids, { wholeWord: false }, 200).filter(isWhole).length).toBeLessThan(10);
});

test('80% of the chosen tokens are masked, 10% become any ordinary token and 10% stay', () => {
  const shown = draws(words(100), {}, 2000).flatMap(({ ids, positions }) =>
    Array.from(positions, (each) => at(ids, each)),
  );
  expectRate(shown, (id) => id === MASK, 0.8);
  expectRate(shown, (id) => id === WORD, 0.1);
  expectRate(shown, (id) => id > WORD, 0.1);
  expectRate(shown, (id) => id >= 500, 0.05);
  expect(shown.some((id) => id < MASK)).toBe(false);
});

test('each of a sequence of single words is chosen at the share', () => {
  const masked = draws(words(20), { ngramShares: [1] }, 4000);
  for (let position = 0; position < 20; position++)
    expectRate(masked, ({ positions }) => positions.includes(position), 0.15);
});

test('runs of one, two and three words come at 70, 20 and 10%', () => {
  // Sparse, so that runs seldom touch, and long, so that few are cut short by the count.
  const lengths = draws(words(40_000), { share: 0.004 }, 40).flatMap(({ positions }) => {
    const runs: number[] = [];
    positions.forEach((position, index) =>
      runs.push(positions[index - 1] === position - 1 ? (runs.pop() ?? 0) + 1 : 1),
    );
    return runs;
  });
  [0.7, 0.2, 0.1].forEach((rate, index) => expectRate(lengths, (length) => length === index + 1, rate));
});

test('bad settings and a missing mask token are named', () => {
  expect(() => createMasker(table, { share: 15 })).toThrow('at most 1, not 15');
  expect(() => createMasker(table, { ngramShares: [0, 0] })).toThrow('not [0, 0]');
  expect(() => createMasker(table, { ngramShares: [2, -1] })).toThrow('not [2, -1]');
  expect(() => createMasker({ ...table, maskId: undefined })).toThrow('neither [MASK] nor <mask>');
});
