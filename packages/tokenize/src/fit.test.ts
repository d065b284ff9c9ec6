import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loadTokenizer } from './index.ts';

const tokenizer = await loadTokenizer(join(import.meta.dirname, '../fixtures/bert-uncased'));
const count = (length: number, from = 1000) => Array.from({ length }, (_, index) => from + index);

test('truncation keeps the start of both texts and the last [SEP], and counts the rest', () => {
  fc.assert(
    fc.property(fc.nat(40), fc.nat(40), fc.integer({ min: 5, max: 50 }), (first, second, maxTokens) => {
      const texts = [count(first), count(second, 2000)];
      const { ids, sides, droppedTokens } = tokenizer.truncate(texts, { maxTokens });
      expect(ids).toHaveLength(Math.min(maxTokens, first + second + 3));
      expect(ids.length + droppedTokens).toBe(first + second + 3);
      expect(ids.at(-1)).toBe(tokenizer.idOf('[SEP]'));
      expect(sides.map(({ to }) => to > 0)).toEqual([first > 0, second > 0]);
      for (const [side, { position, to }] of sides.entries()) {
        expect(ids.slice(position, position + to)).toEqual(texts[side]?.slice(0, to));
      }
    }),
    { seed: 1 },
  );
});

test('windows fit the limit, share exactly the overlap and cover every token', () => {
  const sizes = fc.record({ question: fc.nat(6), length: fc.nat(80), overlap: fc.nat(8), step: fc.nat(9) });
  fc.assert(
    fc.property(sizes, ({ question, length, overlap, step }) => {
      const maxTokens = 3 + question + overlap + step + 2;
      const windows = tokenizer.windows([count(question), count(length, 2000)], { maxTokens, overlap });
      const fresh = windows.flatMap(({ ids }, index) => ids.slice(question + 2 + (index === 0 ? 0 : overlap), -1));
      expect(fresh).toEqual(count(length, 2000));
      for (const { ids, sides } of windows) {
        const { position = 0, from = 0, to = 0 } = sides[1] ?? {};
        expect(ids.length).toBeLessThanOrEqual(maxTokens);
        expect(ids.slice(1, 1 + question)).toEqual(count(question));
        expect(ids.slice(position, -1)).toEqual(count(to - from, 2000 + from));
      }
    }),
    { seed: 2 },
  );
});

test.each([-1, 1.5, 8, 100])('an overlap of %d is refused', (overlap) => {
  expect(() => tokenizer.windows([count(3)], { maxTokens: 10, overlap })).toThrow('from 0 to 7');
});

test('a first text that leaves windows no room to advance is refused', () => {
  expect(() => tokenizer.windows([count(5), count(9)], { maxTokens: 10, overlap: 2 })).toThrow('takes 5 of 7 places');
});

test('limits that cannot be met are refused', () => {
  const pair = [count(9), count(9)];
  expect(() => tokenizer.truncate(pair, { maxTokens: 4 })).toThrow('at least 5');
  expect(() => tokenizer.truncate(pair, { maxTokens: NaN })).toThrow('whole number');
  expect(() => tokenizer.truncate(pair, { maxTokens: 12, truncation: 'only-first' })).toThrow('second text whole');
  expect(() => tokenizer.truncate([count(9)], { maxTokens: 5, truncation: 'only-second' })).toThrow('needs a pair');
  expect(() => tokenizer.truncate([[], [], []], { maxTokens: 12 })).toThrow('not 3');
});

test('cover keeps or counts every token, whichever text is the longer', () => {
  const sizes = fc.record({
    lengths: fc.array(fc.nat(120), { minLength: 1, maxLength: 2 }),
    maxTokens: fc.integer({ min: 5, max: 40 }),
    maxWindows: fc.integer({ min: 1, max: 200 }),
  });
  fc.assert(
    fc.property(sizes, ({ lengths, ...options }) => {
      const texts = lengths.map((length, side) => count(length, 1000 * (side + 1)));
      const { windows, droppedTokens } = tokenizer.cover(texts, options);
      const kept = new Set(windows.flatMap(({ ids }) => ids.filter((id) => id >= 1000)));
      expect(kept.size + droppedTokens).toBe(texts.flat().length);
      expect(windows.length).toBeLessThanOrEqual(options.maxWindows);
      expect(windows.every(({ ids }) => ids.length <= options.maxTokens)).toBe(true);
      const longer = texts[lengths.indexOf(Math.max(...lengths))] ?? [];
      if (windows.length < options.maxWindows) expect(longer.filter((id) => !kept.has(id))).toEqual([]);
    }),
    { seed: 1 },
  );
});
