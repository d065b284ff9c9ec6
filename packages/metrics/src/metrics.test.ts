import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import {
  accuracy,
  logLoss,
  macroF1,
  meanAbsoluteError,
  meanAveragePrecisionAt,
  microF1,
  perClassScores,
  rSquared,
  topLabels,
} from './index.ts';

const numbers = z.array(z.number());
const fixture = z
  .object({
    classes: z.array(
      z.object({
        name: z.string(),
        labels: numbers,
        probabilities: numbers,
        accuracy: z.number(),
        macroF1: z.number(),
        mapAt3: z.number(),
        logLoss: z.number(),
        perClass: z.array(numbers),
      }),
    ),
    multiLabel: z.object({ truth: numbers, probabilities: numbers, microF1: z.number() }),
    regression: z.array(z.object({ truth: numbers, values: numbers, rSquared: z.number(), mae: z.number() })),
  })
  .parse(JSON.parse(readFileSync(new URL('../fixtures/metrics.json', import.meta.url), 'utf8')));

test.each(fixture.classes)('class metrics match scikit-learn: $name', (expected) => {
  const [labels, scores] = [Float32Array.from(expected.labels), Float32Array.from(expected.probabilities)];
  expect(accuracy(labels, scores)).toBeCloseTo(expected.accuracy, 12);
  expect(macroF1(labels, scores)).toBeCloseTo(expected.macroF1, 12);
  expect(meanAveragePrecisionAt(3, labels, scores)).toBeCloseTo(expected.mapAt3, 12);
  expect(logLoss(labels, scores)).toBeCloseTo(expected.logLoss, 5);
  expect(perClassScores(labels, scores).map((row) => [row.precision, row.recall, row.f1, row.support])).toEqual(
    expected.perClass.map((row) => row.map((value): unknown => expect.closeTo(value, 12))),
  );
});

test('micro F1 matches scikit-learn, and is 0 with nothing to find', () => {
  const { truth, probabilities, microF1: expected } = fixture.multiLabel;
  expect(probabilities).toContain(0.5);
  expect(microF1(truth, probabilities)).toBeCloseTo(expected, 12);
  expect(microF1([0, 0], [0.1, 0.2])).toBe(0);
});

test.each(fixture.regression)(
  'regression metrics match scikit-learn: R² $rSquared',
  ({ truth, values, ...expected }) => {
    expect(rSquared(truth, values)).toBeCloseTo(expected.rSquared, 9);
    expect(meanAbsoluteError(truth, values)).toBeCloseTo(expected.mae, 9);
  },
);

test('R² of a constant truth is null, even where its sum rounds', () => {
  expect(rSquared([0.1, 0.1, 0.1], [0.1, 0.2, 0.3])).toBeNull();
});

test('ties go to the lower class, and -Infinity is never listed', () => {
  const scores = [1, 5, -Infinity, 5];
  expect(topLabels(scores, 9)).toEqual([1, 3, 0]);
  expect([0, 1, 2, 3].map((label) => meanAveragePrecisionAt(4, [label], scores))).toEqual([1 / 3, 1, 0, 1 / 2]);
  expect(accuracy([0], [-Infinity, -Infinity])).toBe(0);
  expect(macroF1([0], [-Infinity, -Infinity])).toBe(0);
});

test('every metric ranks as topLabels does, which is a stable sort', () => {
  const scores = fc.array(fc.constantFrom(-Infinity, -1, 0, 1, 2, Infinity), { minLength: 6, maxLength: 6 });
  const property = fc.property(scores, fc.nat(5), fc.integer({ min: 1, max: 7 }), (row, label, k) => {
    const sorted = [...row.entries()].sort(([, a], [, b]) => (a === b ? 0 : b - a));
    const top = sorted.flatMap(([index, score]) => (score === -Infinity ? [] : [index])).slice(0, k);
    expect(topLabels(row, k)).toEqual(top);
    expect(meanAveragePrecisionAt(k, [label], row)).toBe(top.includes(label) ? 1 / (top.indexOf(label) + 1) : 0);
    expect([accuracy([label], row), macroF1([label], row)]).toEqual(top[0] === label ? [1, 1] : [0, 0]);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each([
  ['0 labels against 0 scores', () => accuracy([], [])],
  ['2 labels against 3 scores', () => macroF1([0, 1], [1, 2, 3])],
  ['Row 2 has label NaN', () => accuracy([0, NaN], [1, 2, 3, 4])],
  ['Row 1 has label 2, but the classes are 0 to 1', () => logLoss([2], [0.5, 0.5])],
  ['Row 1 has a score of NaN', () => accuracy([0], [NaN, 1])],
  ['Row 1 has a score of NaN', () => macroF1([0], [1, NaN])],
  ['Class 1 has a score of NaN', () => topLabels([1, NaN], 1)],
  ['k of 1 or more, not 0', () => meanAveragePrecisionAt(0, [0], [1])],
  ['needs probabilities, but row 1 has -2', () => logLoss([0], [-2, 3])],
  ['value 1 is 2', () => microF1([2], [1])],
  ['1 true values against 2 predictions', () => rSquared([1], [1, 2])],
  ['Value 1 is NaN', () => meanAbsoluteError([NaN], [1])],
])('refuses with "%s"', (message, score) => {
  expect(score).toThrow(message);
});
