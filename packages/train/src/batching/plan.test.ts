import { at, createRandom, normal } from '@medalist/core';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { countTokens, planPrediction, planTraining, sequencesOf } from './plan.ts';
import type { Batch, Lengths } from './shapes.ts';

const ascending = (values: readonly number[]) => values.toSorted((a, b) => a - b);
const rowsOf = (batches: readonly Batch[]) => ascending(batches.flatMap(({ rows }) => rows));

function fits({ rows, shapes }: Batch, lengths: Lengths): boolean {
  return shapes.every(({ tokenCount, groups }, input) => {
    const room = groups.flatMap(({ rowCount, length }) => Array<number>(rowCount).fill(length));
    const own = ascending(rows.map((row) => at(at(lengths, input), row))).reverse();
    return (
      countTokens(rows, { lengths: [at(lengths, input)] }) < tokenCount &&
      own.every((length, place) => length <= at(room, place))
    );
  });
}

const data = fc
  .record({ inputs: fc.integer({ min: 1, max: 3 }), rows: fc.integer({ min: 1, max: 150 }) })
  .chain(({ inputs, rows }) =>
    fc.array(fc.array(fc.integer({ min: 1, max: 300 }), { minLength: rows, maxLength: rows }), {
      minLength: inputs,
      maxLength: inputs,
    }),
  );
const count = (max: number) => fc.integer({ min: 1, max });

test('each epoch takes every row once, in steps of even size that fit their shapes', () => {
  fc.assert(
    fc.property(
      fc.record({ lengths: data, batchRows: count(40), maxBatchTokens: count(3000), seed: fc.nat() }),
      (given) => {
        const { lengths, seed, ...sizes } = given;
        const rows = [...at(lengths, 0).keys()];
        const settings = { ...sizes, epochs: 2, maxSteps: null };
        const plan = planTraining(rows, { lengths, seed, settings });
        for (const epoch of [0, 1]) {
          expect(rowsOf(plan.flatMap((step) => (step.epoch === epoch ? step.batches : [])))).toEqual(rows);
        }
        const steps = plan.map(({ batches }) => rowsOf(batches));
        const stepSizes = steps.map(({ length }) => length);
        expect(Math.max(...stepSizes)).toBeLessThanOrEqual(Math.min(sizes.batchRows, Math.min(...stepSizes) + 1));
        expect(
          plan.flatMap(({ batches }) => batches).every((batch) => batch.rows.length > 0 && fits(batch, lengths)),
        ).toBe(true);

        const unsplit = planTraining(rows, { lengths, seed, settings: { ...settings, maxBatchTokens: 1e9 } });
        expect(unsplit.map(({ batches }) => rowsOf(batches))).toEqual(steps);
      },
    ),
    { seed: 1 },
  );
});

test("a row's windows share a batch that fits them", () => {
  fc.assert(
    fc.property(fc.array(fc.array(count(60), { minLength: 1, maxLength: 5 }), { minLength: 1 }), (windows) => {
      let end = 0;
      const windowStarts = Int32Array.from([0, ...windows.map(({ length }) => (end += length))]);
      const sizes = { lengths: [windows.flat()], windowStarts };
      const batches = planPrediction([...windows.keys()], sizes, 200);
      expect(rowsOf(batches)).toEqual([...windows.keys()]);
      for (const { rows, shapes } of batches) {
        expect(fits({ rows: sequencesOf(rows, sizes), shapes }, sizes.lengths)).toBe(true);
        expect(countTokens(rows, sizes)).toBe(rows.flatMap((row) => at(windows, row)).reduce((a, b) => a + b));
      }
    }),
    { seed: 3 },
  );
});

test('prediction takes every row once, in batches that fit', () => {
  fc.assert(
    fc.property(data, count(3000), (lengths, maxTokens) => {
      const rows = [...at(lengths, 0).keys()];
      const batches = planPrediction(rows, { lengths }, maxTokens);
      expect(rowsOf(batches)).toEqual(rows);
      expect(batches.every((batch) => fits(batch, lengths))).toBe(true);
    }),
    { seed: 2 },
  );
});

test('long-tailed lengths need few shapes and little padding, and epochs differ', () => {
  const random = createRandom(3);
  const draw = (median: number) =>
    Array.from({ length: 3000 }, () => Math.min(512, Math.ceil(median * Math.exp(0.6 * normal(random)))));
  const lengths = [draw(20), draw(100)];
  const rows = [...at(lengths, 0).keys()];
  const settings = { epochs: 2, maxSteps: null, batchRows: 16, maxBatchTokens: 4096 };
  const batches = planTraining(rows, { lengths, seed: 0, settings }).flatMap((step) => step.batches);
  const computed = batches.flatMap(({ shapes }) => shapes).reduce((sum, { tokenCount }) => sum + tokenCount, 0);
  expect(new Set(batches.map(({ shapes }) => shapes)).size).toBeLessThanOrEqual(6);
  expect(computed / (2 * countTokens(rows, { lengths }))).toBeLessThan(1.05);
  expect(new Set(batches.map((batch) => rowsOf([batch]).join())).size).toBe(batches.length);
});

test('the parts of a long file share a few sizes', () => {
  const random = createRandom(4);
  const sizes = Array.from({ length: 40 }, () => {
    const lengths = [Array.from({ length: 2000 }, () => Math.min(256, Math.ceil(40 * Math.exp(0.6 * normal(random)))))];
    const batches = planPrediction([...Array(2000).keys()], { lengths }, 6144);
    return batches.map(({ shapes }) => at(shapes, 0).tokenCount);
  });
  expect(new Set(sizes.flat()).size).toBeLessThan(10);
});
