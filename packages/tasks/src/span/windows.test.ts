import { at } from '@medalist/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { planInFixedShapes } from './batches.ts';
import { NO_ANSWER, type SpanRow } from './rows.ts';
import { sampleWindows } from './sampling.ts';
import { cutContext, placesOf, targetsOf, toSequences, toWindow, windowingOf } from './windows.ts';

/** With two separators, as RoBERTa has. */
const frame = { ids: [1, 0, 2, 2, 0, 2], typeIds: [0, 0, 0, 0, 1, 1], question: 1, context: 4 };
const SEED = { seed: 1, numRuns: 200 };

const counting = (length: number, first: number) => Int32Array.from({ length }, (_, index) => first + index);
const rowOf = (length: number, more: Partial<SpanRow> = {}): SpanRow => ({
  ...{ name: 'row', question: counting(2, 10), context: counting(length, 100), candidates: null, target: NO_ANSWER },
  ...more,
});
const sizesOf = (tokens: number, overlap: number | null, alignWindows = true) =>
  windowingOf({ questionTokens: 6, overlap, alignWindows }, { tokens, positions: 512, frame });

const cases = fc
  .record({
    ...{ lengths: fc.array(fc.nat(60), { maxLength: 8 }), questionLength: fc.nat(12) },
    ...{ tokens: fc.integer({ min: 24, max: 64 }), overlap: fc.nat(13), align: fc.boolean() },
  })
  .map(({ lengths, questionLength, tokens, overlap, align }) => {
    let end = 0;
    const candidates = lengths.map((length) => ({ from: end, to: (end += length) }));
    const row = rowOf(end, { candidates, question: counting(questionLength, 10) });
    const sizes = sizesOf(tokens, overlap, align);
    return { row, tokens, sizes, ranges: cutContext(row, sizes) };
  });

test('windows fit, have the question in front, and hold every piece', () => {
  fc.assert(
    fc.property(cases, ({ row, tokens, sizes, ranges }) => {
      const windows = ranges.map((range) => toWindow(row, range, sizes));
      const { ids, typeIds } = toSequences(windows, frame);
      const parts = ranges.map(({ from, to }) => ({
        front: [1, ...row.question.subarray(0, 6), 2, 2],
        back: [...row.context.subarray(from, to), 2],
      }));
      expect([...ids]).toEqual(parts.flatMap(({ front, back }) => [...front, ...back]));
      expect([...typeIds]).toEqual(parts.flatMap(({ front, back }) => [...front.fill(0), ...back.fill(1)]));
      expect(windows.filter((window) => window.ids.length > tokens)).toEqual([]);
      expect(new Set(ids.filter((id) => id >= 100)).size).toBe(row.context.length);
    }),
    SEED,
  );
});

test('an answer within a candidate, at most one piece longer than the overlap, is whole in a window', () => {
  fc.assert(
    fc.property(cases, fc.nat(), ({ row, sizes, ranges }, pick) => {
      for (const candidate of (row.candidates ?? []).filter(({ from, to }) => to > from)) {
        const from = candidate.from + (pick % (candidate.to - candidate.from));
        const to = Math.min(candidate.to, from + sizes.overlap + 1);
        const found = targetsOf({ type: 'short', from, to }, ranges).flatMap((target, index) => {
          const window = toWindow(row, at(ranges, index), sizes);
          return target.type === 'none'
            ? []
            : placesOf(target, window)
                .map((place) => window.ids[place])
                .join();
        });
        expect(new Set(found)).toEqual(new Set([`${100 + from},${99 + to}`]));
      }
    }),
    SEED,
  );
});

test('a window that ends with a candidate shares nothing with the next', () => {
  const row = rowOf(40, { candidates: [{ from: 0, to: 12 }] });
  expect(cutContext(row, sizesOf(26, 5, true)).map(({ from }) => from)).toEqual([0, 12, 27]);
  expect(cutContext(row, sizesOf(26, 5, false)).map(({ from }) => from)).toEqual([0, 15, 30]);
});

test('an answer that no window holds goes to the one with most of it', () => {
  const ranges = [0, 15, 30].map((from) => ({ from, to: from + 20 }));
  expect(targetsOf({ type: 'long', from: 10, to: 45 }, ranges)).toEqual([
    NO_ANSWER,
    { type: 'long', from: 15, to: 35 },
    NO_ANSWER,
  ]);
});

test('an overlap that would stall is refused, and one for a longer window shrinks with it', () => {
  expect(() => sizesOf(24, 14)).toThrow('Set it below 14');
  expect(sizesOf(1024, 1000)).toMatchObject({ room: 508, overlap: 495 });
});

/** Rows of ten windows each, of which the first has the answer. */
async function sample(count: number, answerlessShare: number, seed = 0) {
  const rows = Array.from({ length: count }, () => rowOf(200, { target: { type: 'short', from: 3, to: 5 } }));
  const settings = { answerlessShare, answerlessChoice: 'random' } as const;
  const { windows, labels } = await sampleWindows(rows, { sizes: sizesOf(26, 0), settings, seed });
  const startsOf = (type: string) => windows.filter((_, index) => labels[index]?.type === type).map(({ from }) => from);
  return { answers: startsOf('short'), others: startsOf('none') };
}

test('sampling keeps every answer and a seeded share of the rest, at least one', async () => {
  const { answers, others } = await sample(100, 0.02);
  expect([answers.length, others.length]).toEqual([100, 18]);
  expect((await sample(100, 0.02)).others).toEqual(others);
  expect((await sample(100, 0.02, 1)).others).not.toEqual(others);
  expect((await sample(2, 1e-9)).others).toHaveLength(1);
  expect((await sample(2, 1)).others).toHaveLength(18);
});

test("the similar choice keeps the window with the question's rare piece", async () => {
  const context = counting(80, 100).map((id, place) => (place % 5 === 0 && place < 60 ? 10 : place === 70 ? 11 : id));
  const settings = { answerlessShare: 0.25, answerlessChoice: 'similar' } as const;
  const { windows } = await sampleWindows([rowOf(80, { context })], { sizes: sizesOf(26, 0), settings, seed: 0 });
  expect(windows.map(({ from }) => from)).toEqual([60]);
});

test('the fixed shapes of a stream are few, and hold each window once', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 128 }), { maxLength: 300, size: 'max' }), (lengths) => {
      const batches = planInFixedShapes(Int32Array.from(lengths), 500);
      expect(batches.flatMap(({ rows }) => rows).sort((a, b) => a - b)).toEqual([...lengths.keys()]);
      expect(new Set(batches.map(({ shapes }) => JSON.stringify(shapes))).size).toBeLessThanOrEqual(4);
      for (const { rows, shapes } of batches) {
        const [own, { tokenCount, groups }] = [rows.map((row) => at(lengths, row)), at(shapes, 0)];
        expect(own.reduce((sum, length) => sum + length)).toBeLessThan(tokenCount);
        expect(own.length).toBeLessThanOrEqual(at(groups, 0).rowCount);
        expect(Math.max(...own)).toBeLessThanOrEqual(at(groups, 0).length);
      }
    }),
    { ...SEED, numRuns: 30 },
  );
});
