import { at, createRandom, normal } from '@medalist/core';
import { beforeAll, describe, expect, test } from 'vitest';
import {
  attention,
  attentionGradient,
  biasedActivation,
  dropout,
  type Execution,
  gatherRows,
  gradientsOf,
  layerNorm,
  project,
  record,
  seededDropout,
  startEngine,
  type Tensor,
  tf,
  Variable,
  withExecution,
  withGradient,
} from '../index.ts';

beforeAll(async () => {
  await startEngine();
});

/** Large enough that every fused op is compiled. */
const [TOKENS, WIDTH, VOCABULARY] = [512, 128, 50];

/** Three steps of a small network that uses every fused op, with dropout on. */
function train(mode: Partial<Execution>): Record<'losses' | 'gradients' | 'updates', number[]> {
  const random = createRandom(1);
  const create = (...shape: number[]) =>
    Variable.create(
      shape,
      Float32Array.from({ length: tf.util.sizeFromShape(shape) }, () => 0.1 * normal(random)),
    );
  const w = {
    table: create(VOCABULARY, WIDTH),
    dense: create(WIDTH, WIDTH),
    bias: create(WIDTH),
    scale: create(WIDTH),
  };
  const variables = Object.values(w);

  function loss(ids: Tensor, seed: Tensor): Tensor {
    const masks = seededDropout(seed);
    const [bias, scale] = [w.bias.value(), tf.add(w.scale.value(), 1)];
    const x = dropout(gatherRows(w.table.value(), ids), masks('input', 0.1));
    const hidden = biasedActivation({ x: project(x, w.dense.value()), bias, activation: 'gelu' });
    const heads = tf.reshape(hidden, [4, 2, 128, -1]);
    const attended = withGradient(
      [heads],
      () => {
        const saved = attention(
          { query: heads, key: heads, value: heads },
          tf.zeros([4, 1, 1, 128]),
          masks('weights', 0.1),
        );
        return { value: saved.context, saved };
      },
      (upstream, saved) => {
        const { query, key, value } = attentionGradient(saved, upstream);
        return [tf.addN([query, key, value])];
      },
    );
    const branch = { value: tf.reshape(attended, x.shape), bias, mask: masks('branch', 0.1) };
    return tf.mean(tf.square(tf.sub(layerNorm({ x, scale, bias, epsilon: 1e-5, branch }), 1)));
  }

  const step = record(({ ids, seed }: Record<'ids' | 'seed', Tensor>) => {
    const result = gradientsOf(variables, () => loss(ids, seed));
    variables.forEach((variable, index) => variable.assign(tf.sub(variable.value(), at(result.gradients, index))));
    return result;
  });

  const values = () => variables.flatMap((variable) => [...variable.save()]);
  const before = values();
  const steps = [0, 1, 2].map((index) => {
    const ids = tf.tensor1d(
      Array.from({ length: TOKENS }, () => Math.floor(random() * VOCABULARY)),
      'int32',
    );
    return withExecution(mode, () => step({ ids, seed: tf.scalar(index, 'int32') }));
  });
  return {
    losses: steps.map(({ value }) => at(value.dataSync(), 0)),
    gradients: steps.flatMap(({ gradients }) => gradients.flatMap((gradient) => [...gradient.dataSync()])),
    updates: values().map((value, index) => value - at(before, index)),
  };
}

function relativeError(actual: number[], expected: number[]): number {
  const size = (values: number[]) => Math.sqrt(values.reduce((sum, value) => sum + value * value, 0));
  return size(actual.map((value, index) => value - at(expected, index))) / size(expected);
}

// XLA may keep more bits than bfloat16 between two ops, so there only that type's own precision can be asked for.
describe.each([
  ['fp32', 1e-5],
  ['bf16', 5e-3],
] as const)('in %s', (precision, tolerance) => {
  test.each(['off', 'fused', 'whole'] as const)('replay with XLA %s equals op by op', (xla) => {
    const expected = train({ precision, xla: 'off', replay: false });
    const actual = train({ precision, xla, replay: true });
    for (const part of ['losses', 'gradients', 'updates'] as const) {
      expect(relativeError(actual[part], expected[part]), part).toBeLessThan(tolerance);
    }
  });
});

test('bf16 really rounds, and stays near fp32', () => {
  const [narrow, wide] = (['bf16', 'fp32'] as const).map((precision) => train({ precision, xla: 'off', replay: true }));
  const error = relativeError(narrow?.gradients ?? [], wide?.gradients ?? []);
  expect(error).toBeGreaterThan(1e-5);
  expect(error).toBeLessThan(2e-2);
});

test('the same seed gives the same bits', () => {
  const mode = { precision: 'fp32', xla: 'fused', replay: true } as const;
  expect(train(mode)).toEqual(train(mode));
});

test('sums of bf16 products are taken in fp32', () => {
  const table = Variable.create([1, 1], Float32Array.of(1));
  const loss = () => tf.sum(project(gatherRows(table.value(), tf.zeros([4096], 'int32')), tf.ones([1, 1])));
  const { value, gradients } = withExecution({ precision: 'bf16' }, () => gradientsOf([table], loss));
  expect([value.arraySync(), at(gradients, 0).arraySync()]).toEqual([4096, [[4096]]]);
});
