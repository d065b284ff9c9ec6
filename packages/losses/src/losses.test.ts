import { readFileSync } from 'node:fs';
import { at } from '@medalist/core';
import { record, startEngine, type Tensor, tf, withExecution } from '@medalist/engine';
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { z } from 'zod';
import {
  binaryCrossEntropy,
  classWeights,
  crossEntropy,
  focal,
  selfAdjustingDice,
  squaredError,
  supervisedContrastive,
  symmetricBinaryKl,
  symmetricKl,
} from './index.ts';

const numbers = z.array(z.number());
const casesOf = <Shape extends z.ZodRawShape>(options: Shape) =>
  z.array(
    z.object({
      options: z.strictObject({ classWeights: numbers.optional(), ...options }),
      values: numbers,
      gradients: numbers,
    }),
  );
const table = z.array(numbers);
const elementWise = z.object({ logits: table, labels: table, upstream: numbers, values: numbers, gradients: numbers });
const pair = z.object({ first: table, second: table, values: numbers, gradients: numbers });
const fixture = z
  .object({
    logits: z.array(numbers),
    labels: numbers,
    upstream: numbers,
    crossEntropy: casesOf({ smoothing: z.number().optional() }),
    focal: casesOf({ gamma: z.number() }),
    dice: casesOf({ alpha: z.number(), gamma: z.number() }),
    contrastive: casesOf({ temperature: z.number() }),
    contrastiveWithClasses: pair,
    symmetricKl: pair,
    symmetricBinaryKl: pair,
    binaryCrossEntropy: elementWise,
    squaredError: elementWise,
    balanced: z.object({ counts: numbers, weights: numbers }),
  })
  .parse(JSON.parse(readFileSync(new URL('../fixtures/losses.json', import.meta.url), 'utf8')));

type Loss = (logits: Tensor, labels: Tensor) => Tensor;
interface Batch {
  logits: number[][];
  /** A class for each row, or a true value for each logit. */
  labels: number[] | number[][];
  /** The gradient that arrives at each row's loss. */
  upstream?: number[];
}

function stepOf(loss: Loss) {
  return ({ logits, labels, upstream }: Record<keyof Batch, Tensor>) => {
    const { value, grad } = tf.valueAndGrad((x) => loss(x, labels))(logits, upstream);
    return { values: value, gradients: grad };
  };
}

function evaluate(step: ReturnType<typeof stepOf>, batch: Batch): { values: number[]; gradients: number[] } {
  return tf.tidy(() => {
    const { values, gradients } = step({
      logits: tf.tensor2d(batch.logits),
      labels: tf.tensor(batch.labels, undefined, Array.isArray(batch.labels[0]) ? 'float32' : 'int32'),
      upstream: tf.tensor1d(batch.upstream ?? batch.labels.map(() => 1)),
    });
    return { values: [...values.dataSync()], gradients: [...gradients.dataSync()] };
  });
}

function expectClose(actual: readonly number[], expected: readonly number[], tolerance = 1e-5): void {
  expect(actual).toHaveLength(expected.length);
  for (const [index, value] of expected.entries()) {
    expect(Math.abs(at(actual, index) - value)).toBeLessThan(tolerance * (1 + Math.abs(value)));
  }
}

const CASES = [
  ...fixture.crossEntropy.map(({ options, ...expected }) => ({
    name: `crossEntropy ${JSON.stringify(options)}`,
    loss: (logits: Tensor, labels: Tensor) => crossEntropy(logits, labels, options),
    expected,
  })),
  ...fixture.focal.map(({ options, ...expected }) => ({
    name: `focal ${JSON.stringify(options)}`,
    loss: (logits: Tensor, labels: Tensor) => focal(logits, labels, options),
    expected,
  })),
  ...fixture.dice.map(({ options, ...expected }) => ({
    name: `selfAdjustingDice ${JSON.stringify(options)}`,
    loss: (logits: Tensor, labels: Tensor) => selfAdjustingDice(logits, labels, options),
    expected,
  })),
  ...fixture.contrastive.map(({ options, ...expected }) => ({
    name: `supervisedContrastive ${JSON.stringify(options)}`,
    loss: (vectors: Tensor, labels: Tensor) => supervisedContrastive(vectors, labels, options),
    expected,
  })),
];

beforeAll(async () => {
  await startEngine({ precision: 'fp32' });
});

describe.each(CASES)('$name', ({ loss, expected }) => {
  test('matches PyTorch in values and gradients', () => {
    const { values, gradients } = evaluate(stepOf(loss), fixture);
    expectClose(values, expected.values);
    expectClose(gradients, expected.gradients);
  });

  test('matches PyTorch when recorded on other labels and replayed', () => {
    const step = record(stepOf(loss));
    const { values, gradients } = withExecution({ replay: true }, () => {
      evaluate(step, { ...fixture, labels: fixture.labels.map(() => 0) });
      return evaluate(step, fixture);
    });
    step.dispose();
    expectClose(values, expected.values);
    expectClose(gradients, expected.gradients);
  });

  test('is exactly zero, not NaN, on a batch with no labels', () => {
    const { values, gradients } = evaluate(stepOf(loss), { ...fixture, labels: fixture.labels.map(() => -1) });
    expect(new Set([...values, ...gradients])).toEqual(new Set([0]));
  });

  test('leaves only its result behind', () => {
    tf.tidy(() => {
      const [logits, labels] = [tf.tensor2d(fixture.logits), tf.tensor1d(fixture.labels, 'int32')];
      const before = tf.memory().numTensors;
      expect(loss(logits, labels).shape).toEqual([fixture.labels.length]);
      expect(tf.memory().numTensors).toBe(before + 1);
    });
  });
});

describe.each([
  { name: 'binaryCrossEntropy', loss: binaryCrossEntropy, batch: fixture.binaryCrossEntropy },
  { name: 'squaredError', loss: squaredError, batch: fixture.squaredError },
])('$name', ({ loss, batch }) => {
  test.each([false, true])('matches PyTorch in values and gradients, after other truth, with replay %s', (replay) => {
    const step = record(stepOf(loss));
    const { values, gradients } = withExecution({ replay }, () => {
      evaluate(step, { ...batch, labels: batch.labels.map((row) => row.map(() => 0)) });
      return evaluate(step, batch);
    });
    step.dispose();
    expectClose([...values, ...gradients], [...batch.values, ...batch.gradients]);
  });

  test('leaves only its result behind, and never broadcasts', () => {
    tf.tidy(() => {
      const [column, flat] = [tf.zeros([3, 1]), tf.zeros([3])];
      const before = tf.memory().numTensors;
      expect(loss(column, column).shape).toEqual([3]);
      expect(tf.memory().numTensors).toBe(before + 1);
      expect(() => loss(column, flat)).toThrow('not float32 [3, 1] and float32 [3]');
    });
  });
});

/** Values, and the gradients of the first input followed by those of the second. */
function evaluatePair(loss: Loss, inputs: { first: number[][]; second: number[][] }) {
  const step = record(({ first, second, upstream }: Record<'first' | 'second' | 'upstream', Tensor>) => {
    const { value, grads } = tf.valueAndGrads((a, b) => loss(a, b))([first, second], upstream);
    return { value, gradients: tf.concat(grads) };
  });
  const result = tf.tidy(() => {
    const upstream = tf.tensor1d(fixture.upstream.slice(0, inputs.first.length));
    const { value, gradients } = step({
      first: tf.tensor2d(inputs.first),
      second: tf.tensor2d(inputs.second),
      upstream,
    });
    return { values: [...value.dataSync()], gradients: [...gradients.dataSync()] };
  });
  step.dispose();
  return result;
}

describe.each([
  { replay: false },
  { replay: true },
  { replay: true, xla: 'whole' },
  { replay: true, precision: 'bf16' },
] as const)('under %o', (execution) => {
  test.each([
    ['symmetricKl', symmetricKl],
    ['symmetricBinaryKl', symmetricBinaryKl],
  ] as const)('%s matches PyTorch on both sides', (name, loss) => {
    const { values, gradients } = withExecution(execution, () => evaluatePair(loss, fixture[name]));
    expectClose([...values, ...gradients], [...fixture[name].values, ...fixture[name].gradients]);
  });

  test('supervisedContrastive with class vectors matches pytorch-metric-learning', () => {
    const loss: Loss = (vectors, classVectors) =>
      supervisedContrastive(vectors, tf.tensor1d(fixture.labels, 'int32'), { temperature: 0.1, classVectors });
    const expected = fixture.contrastiveWithClasses;
    const { values, gradients } = withExecution(execution, () => evaluatePair(loss, expected));
    expectClose(values, expected.values);
    expectClose(gradients, expected.gradients, 'precision' in execution ? 0.05 : 1e-5);
  });

  test('selfAdjustingDice matches PyTorch', () => {
    const { options, ...expected } = at(fixture.dice, 1);
    const step = record(stepOf((logits, labels) => selfAdjustingDice(logits, labels, options)));
    const { values, gradients } = withExecution(execution, () => evaluate(step, fixture));
    step.dispose();
    expectClose([...values, ...gradients], [...expected.values, ...expected.gradients]);
  });
});

test('symmetricKl leaves out a class that is masked on both sides', () => {
  const masked = evaluatePair(symmetricKl, { first: [[1, 0, -Infinity]], second: [[0, 2, -Infinity]] });
  const { values, gradients } = evaluatePair(symmetricKl, { first: [[1, 0]], second: [[0, 2]] });
  expectClose(
    [...masked.values, ...masked.gradients],
    [...values, ...gradients.slice(0, 2), 0, ...gradients.slice(2), 0],
  );
});

test('Dice and the contrastive loss are finite, and padding rows change nothing', () => {
  const row = fc.record({
    logits: fc.array(fc.integer({ min: -200, max: 200 }), { minLength: 3, maxLength: 3 }),
    label: fc.integer({ min: 0, max: 2 }),
  });
  const losses = fc.constantFrom<Loss>(
    (logits, labels) => selfAdjustingDice(logits, labels, { alpha: 0.01, gamma: 1 }),
    (vectors, labels) => supervisedContrastive(vectors, labels, { temperature: 0.5 }),
  );
  const property = fc.property(fc.array(row, { minLength: 1 }), row, losses, (rows, padding, loss) => {
    const [logits, labels] = [rows.map((each) => each.logits), rows.map((each) => each.label)];
    const plain = evaluate(stepOf(loss), { logits, labels });
    const padded = evaluate(stepOf(loss), {
      logits: [...logits, padding.logits, [0, 0, 0]],
      labels: [...labels, -1, -1],
    });
    expectClose(padded.values, [...plain.values, 0, 0]);
    expectClose(padded.gradients, [...plain.gradients, 0, 0, 0, 0, 0, 0], 1e-4);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test.each([0, 0.01, 0.5, 1, 2])('focal with gamma %s has a zero gradient where p is 1', (gamma) => {
  const step = stepOf((logits, labels) => focal(logits, labels, { gamma }));
  const { values, gradients } = evaluate(step, { logits: [[200, -200]], labels: [0] });
  expectClose([...values, ...gradients], [0, 0, 0]);
});

test('a class masked with -Infinity takes no part', () => {
  const { values, gradients } = evaluate(stepOf(crossEntropy), { logits: [[0, -Infinity, 0]], labels: [2] });
  expectClose([...values, ...gradients], [Math.LN2, 0.5, 0, -0.5]);
});

test('focal is finite, no more than cross-entropy, and equal to it at gamma 0', () => {
  const row = fc.record({
    logits: fc.array(fc.double({ min: -300, max: 300, noNaN: true }), { minLength: 3, maxLength: 3 }),
    label: fc.integer({ min: -1, max: 2 }),
  });
  const property = fc.property(fc.array(row, { minLength: 1 }), fc.integer({ min: 1, max: 50 }), (rows, tenths) => {
    const batch = { logits: rows.map(({ logits }) => logits), labels: rows.map(({ label }) => label) };
    const focalWith = (gamma: number) =>
      evaluate(
        stepOf((logits, labels) => focal(logits, labels, { gamma })),
        batch,
      );
    const [plain, flat, focused] = [evaluate(stepOf(crossEntropy), batch), focalWith(0), focalWith(tenths / 10)];
    expectClose([...flat.values, ...flat.gradients], [...plain.values, ...plain.gradients]);
    expect(focused.gradients.every(Number.isFinite)).toBe(true);
    expect(focused.values.every((value, index) => value >= 0 && value <= at(plain.values, index))).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test('bad settings and shapes are named', () => {
  tf.tidy(() => {
    const [logits, labels] = [tf.zeros([2, 3]), tf.zeros([2], 'int32')];
    expect(() => crossEntropy(logits, labels, { classWeights: [1, 2] })).toThrow(/must be 3 numbers.*\[1, 2\]/);
    expect(() => crossEntropy(logits, labels, { classWeights: [1, -2, 1] })).toThrow(/0 or more/);
    expect(() => crossEntropy(logits, labels, { smoothing: 1.5 })).toThrow(/from 0 to 1, not 1.5/);
    expect(() => focal(logits, labels, { gamma: -1 })).toThrow(/gamma must be 0 or more, not -1/);
    expect(() => selfAdjustingDice(logits, labels, { alpha: -1, gamma: 1 })).toThrow(/alpha must be 0 or more, not -1/);
    expect(() => selfAdjustingDice(logits, labels, { alpha: 1, gamma: 0 })).toThrow(/gamma must be above 0, not 0/);
    expect(() => supervisedContrastive(logits, labels, { temperature: 0 })).toThrow(/must be above 0, not 0/);
    const transposed = { temperature: 1, classVectors: tf.zeros([3, 4]) };
    expect(() => supervisedContrastive(logits, labels, transposed)).toThrow('[classes, 3], not float32 [3, 4]');
    expect(() => symmetricKl(logits, tf.zeros([1, 3]))).toThrow('not float32 [2, 3] and float32 [1, 3]');
    expect(() => crossEntropy(logits, tf.zeros([1], 'int32'))).toThrow('not float32 [2, 3] and int32 [1]');
  });
});

describe('classWeights', () => {
  test("balanced is scikit-learn's", () => {
    expectClose(classWeights(fixture.balanced.counts, 'balanced'), fixture.balanced.weights);
  });

  test('sqrt gives a class 9 times as rare 3 times the weight, and an absent class 1', () => {
    expectClose(classWeights([9, 1, 0], 'sqrt'), [2.5 / 3, 2.5, 1]);
  });

  test('every weight is finite and positive, and the mean over rows is 1', () => {
    const counts = fc.array(fc.oneof(fc.constant(0), fc.nat(1e6)));
    const property = fc.property(counts, fc.constantFrom('balanced', 'sqrt'), (counts, weighting) => {
      const weights = classWeights(counts, weighting);
      expect(weights.every((weight) => Number.isFinite(weight) && weight > 0)).toBe(true);
      expectClose(
        [counts.reduce((total, count, index) => total + count * at(weights, index), 0)],
        [counts.reduce((total, count) => total + count, 0)],
      );
    });
    fc.assert(property, { seed: 1 });
  });

  test('a negative count is an error', () => {
    expect(() => classWeights([3, -1], 'sqrt')).toThrow('not [3, -1]');
  });
});
