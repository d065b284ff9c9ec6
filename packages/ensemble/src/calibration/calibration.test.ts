import { readFileSync } from 'node:fs';
import { at, createRandom } from '@medalist/core';
import { rowOf, type Target, targetSchema } from '@medalist/data';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { calibrate, calibrationSchema, decidableShare, decide, fitCalibration } from './index.ts';

const numbers = z.array(z.number());
const cases = z
  .array(
    z.object({ kind: targetSchema.shape.kind, width: z.int(), truth: numbers, outputs: numbers, expected: z.number() }),
  )
  .parse(JSON.parse(readFileSync(new URL('../../fixtures/calibration/reference.json', import.meta.url), 'utf8')));

function targetOf(kind: Target['kind'], width: number): Target {
  return { name: 'y', kind, labelNames: Array.from({ length: width }, (_, label) => `label ${label}`) };
}

const binary = targetOf('class', 2);
const heldOut = (truth: number[], outputs: number[], target = binary) => ({
  target,
  truth: Float32Array.from(truth),
  outputs: Float32Array.from(outputs),
});
const repeat = (values: number[], times: number) => Array.from({ length: times }, () => values).flat();

describe('calibration', () => {
  test.each(cases)('matches SciPy and NumPy: $kind, $expected', ({ kind, width, truth, outputs, expected }) => {
    const calibration = fitCalibration(heldOut(truth, outputs, targetOf(kind, width)));
    expect(calibration.kind === 'regression' ? calibration.margin : calibration.temperature).toBeCloseTo(expected, 3);
    expect(calibrationSchema.parse(JSON.parse(JSON.stringify(calibration)))).toEqual(calibration);
  });

  test('leaves a regression as it is, and unlabelled rows out', () => {
    const rows = heldOut([1, NaN, 2], [1.5, NaN, 1], targetOf('regression', 0));
    const calibration = fitCalibration(rows);
    expect(calibration).toEqual({ kind: 'regression', margin: 1 });
    expect(calibrate(calibration, rows.outputs)).toEqual(rows.outputs);
  });

  test('turns outputs of 0 and 1 into the share that is right', () => {
    const rows = heldOut(repeat([0, 0, 0, 0, 1], 200), repeat([1, 0], 1000));
    expect(calibrate(fitCalibration(rows), Float32Array.of(1, 0))[0]).toBeCloseTo(0.8, 1);
  });

  test.each([1, 5, 1000])('%i rows that are all right do not make it certain of rows like them', (rowCount) => {
    for (const seen of [0.6, 1]) {
      const classes = fitCalibration(heldOut(repeat([0], rowCount), repeat([seen, 1 - seen], rowCount)));
      const tags = fitCalibration(heldOut(repeat([1], rowCount), repeat([seen], rowCount), targetOf('multi-label', 1)));
      for (const calibration of [classes, tags]) {
        const confidence = at(calibrate(calibration, Float32Array.of(seen, 1 - seen)), 0);
        // The prior on the temperature lets a model that was sure keep some of it.
        expect(1 - confidence).toBeGreaterThan(0.02 / (rowCount + 2));
      }
    }
  });

  test.each(['class', 'multi-label'] as const)('never changes a %s decision, however close', (kind) => {
    const probability = fc.oneof(
      fc.constantFrom(0, 1, 0.5, 0.5 - 2 ** -25, 0.5 + 2 ** -24),
      fc.float({ min: 0, max: 1, noNaN: true }),
    );
    const row = fc.array(probability, { minLength: 3, maxLength: 3 });
    const scaling = fc.record({ temperature: fc.constantFrom(0.01, 0.5, 3, 100), doubt: fc.constantFrom(1e-6, 0.6) });
    const target = targetOf(kind, 3);
    fc.assert(
      fc.property(row, scaling, (values, drawn) => {
        const outputs = Float32Array.from(values);
        const calibrated = calibrate({ kind, labelCount: 3, ...drawn }, outputs);
        expect(decide(target, calibrated).labels).toEqual(decide(target, outputs).labels);
        expect(calibrated.every((value) => value > 0 && value < 1)).toBe(true);
        if (kind === 'class') expect(calibrated.reduce((sum, value) => sum + value)).toBeCloseTo(1, 5);
      }),
      { seed: 1, numRuns: 1000 },
    );
  });

  test('explains rows that it cannot use', () => {
    expect(() => fitCalibration(heldOut([NaN], [1, 0]))).toThrow('No validation row has a value for "y"');
    expect(() => fitCalibration(heldOut([0, 1], [1, 0, NaN, 1]))).toThrow('Row 2 of the predictions for "y" holds NaN');
    expect(() => fitCalibration(heldOut([0], [3, -2]))).toThrow('not a probability');
    expect(() => fitCalibration(heldOut([0, 1], [1, 0]))).toThrow('2 outputs for 2 rows of 2');
  });
});

test('a confidence is for the whole decision', () => {
  expect(decide(targetOf('class', 3), Float32Array.of(0.25, 0.5, 0.25))).toEqual({ labels: [1], confidence: 0.5 });
  expect(decide(targetOf('multi-label', 3), Float32Array.of(0.75, 0.25, 0.5))).toEqual({
    labels: [0, 2],
    confidence: 0.75 * 0.75 * 0.5,
  });
  expect(() => decide(targetOf('regression', 0), Float32Array.of(1))).toThrow('no labels to decide');
});

describe('the decidable share', () => {
  const wanted = { precision: 0.95, seed: 0 };

  /** Overconfident outputs whose true confidence is uniform from 0.5 to 1: the top fifth is right 95% of the time. */
  function overconfident(seed: number) {
    const random = createRandom(seed);
    const chances = Array.from({ length: 10_000 }, random);
    const stated = chances.map((chance) => chance ** 2 / (chance ** 2 + (1 - chance) ** 2));
    return heldOut(
      chances.map((chance) => Number(random() < chance)),
      stated.flatMap((value) => [1 - value, value]),
    );
  }

  test('finds the share that theory gives, and its threshold holds on new rows', () => {
    const [rows, fresh] = [overconfident(1), overconfident(2)];
    const { threshold, share, precision } = decidableShare({ ...rows, ...wanted });
    expect(threshold).toBeCloseTo(0.9, 1);
    expect(share).toBeCloseTo(0.2, 1);
    expect(precision).toBeGreaterThan(0.94);
    const calibrated = calibrate(fitCalibration(rows), fresh.outputs);
    const verdicts = [...fresh.truth].flatMap((label, row) => {
      const { labels, confidence } = decide(binary, rowOf(calibrated, row, 2));
      return confidence >= (threshold ?? Infinity) ? [at(labels, 0) === label] : [];
    });
    expect(verdicts.filter(Boolean).length / verdicts.length).toBeGreaterThan(0.93);
  });

  test.each([
    ['a few rows, all right', heldOut(repeat([0], 10), repeat([1, 0], 10))],
    ['equal confidences, right first', heldOut([...repeat([0], 80), ...repeat([1], 20)], repeat([0.9, 0.1], 100))],
    ['one wrong label in each row', heldOut(repeat([1, 1], 50), repeat([0.9, 0.1], 50), targetOf('multi-label', 2))],
  ])('has no threshold for %s', (_, rows) => {
    expect(decidableShare({ ...rows, ...wanted })).toEqual({ threshold: null, share: 0, precision: null });
  });

  test('is everything when many labelled rows are all right', () => {
    const rows = heldOut(repeat([1, 0, NaN, NaN], 50), repeat([0.9, 0.1], 100), targetOf('multi-label', 2));
    expect(decidableShare({ ...rows, ...wanted })).toMatchObject({ share: 1, precision: 1 });
    expect(() => decidableShare({ ...rows, precision: 95, seed: 0 })).toThrow('between 0 and 1');
  });
});
