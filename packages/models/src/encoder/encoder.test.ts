import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { at } from '@medalist/core';
import {
  type Execution,
  gradientsOf,
  noDropout,
  record,
  seededDropout,
  startEngine,
  type Tensor,
  tf,
  withExecution,
} from '@medalist/engine';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { fixture } from '../../fixtures/folders.ts';
import { openEncoderWeights, openSafetensors, readEncoderConfig } from '../files.ts';
import { createLayout, type LayoutShape } from '../layers/layout.ts';
import { meanOfTokens } from '../layers/pooling.ts';
import { WeightStore } from '../weights.ts';
import { tokenTensors } from './embeddings.ts';
import { createEncoder, encode, type EncodeOptions, type EncoderInput } from './encoder.ts';

beforeAll(async () => {
  await startEngine({ precision: 'fp32' });
});

const referenceRows = z.object({ rows: z.array(z.object({ ids: z.array(z.int()), typeIds: z.array(z.int()) })) });

/** Room to spare everywhere: padding tokens, padded rows and one empty row. */
function shapeFor(lengths: number[]): LayoutShape {
  const long = lengths.filter((length) => length > 20);
  return {
    tokenCount: long.reduce((sum, length) => sum + length, 72),
    groups: [
      ...(long.length > 0 ? [{ rowCount: long.length, length: Math.ceil(Math.max(...long) / 8) * 8 }] : []),
      { rowCount: 2, length: 20 },
      { rowCount: 4, length: 16 },
    ],
  };
}

/** The families with positions of their own. Their references have long rows too. */
const RELATIVE = ['nezha', 'deberta', 'modernbert'];

function load(family: string, maxLength = Infinity) {
  const folder = fixture(family);
  const config = readEncoderConfig(folder);
  const pretrained = openEncoderWeights(folder, config);
  const store = new WeightStore(({ name }) => pretrained.read(name.replace('encoder.', '')).values);
  const encoder = createEncoder({ store, name: 'encoder' }, config);
  const reference = openSafetensors(join(folder, 'reference.safetensors'));
  onTestFinished(() => {
    pretrained.close();
    reference.close();
    store.dispose();
  });
  const stored = referenceRows.parse(JSON.parse(readFileSync(join(folder, 'reference.json'), 'utf8')));
  const rows = stored.rows.filter(({ ids }) => ids.length <= maxLength);
  const lengths = rows.map(({ ids }) => ids.length);
  const sequences = rows.map(({ ids, typeIds }) => ({ ids: Int32Array.from(ids), typeIds }));
  const shape = shapeFor(lengths);
  const input = {
    layout: createLayout(lengths, shape, config.headCount),
    tokens: tokenTensors(sequences, shape.tokenCount, config),
  };
  const variables = store.all.map(({ variable }) => variable);
  return { config, encoder, store, variables, reference, lengths, input };
}

function worstDifference(actual: ArrayLike<number>, expected: ArrayLike<number>): number {
  return Array.from(expected).reduce((worst, value, index) => Math.max(worst, Math.abs(value - at(actual, index))), 0);
}

/** The hidden states and then each weight's gradient, beside Transformers'. */
function compare(family: string, mode: Partial<Execution>) {
  const { encoder, store, variables, reference, input } = load(family);
  const { shape, values } = reference.read('probe');
  const probe = tf.pad(tf.tensor(values, shape), [
    [0, input.tokens.words.size - at(shape, 0)],
    [0, 0],
  ]);
  const run = record((batch: EncoderInput) => {
    const states = () => encode(encoder, batch, { masks: noDropout, reads: 'tokens' });
    return { hidden: states(), ...gradientsOf(variables, () => tf.sum(tf.mul(states(), probe))) };
  });
  const { hidden, gradients } = withExecution(mode, () => run(input));
  const names = ['hidden', ...store.all.map(({ name }) => name.replace('encoder.', 'gradient.'))];
  expect(names.toSorted()).toEqual(reference.names.filter((name) => name !== 'probe').sort());
  return [hidden, ...gradients].map((tensor, index) => {
    const name = at(names, index);
    return { name, actual: tensor.dataSync(), expected: reference.read(name).values };
  });
}

const MODES: Record<string, Partial<Execution>> = {
  'op by op': { replay: false },
  replayed: { xla: 'fused' },
  compiled: { xla: 'whole' },
};

describe.each(['bert', 'distilbert', 'roberta', 'xlm-roberta', ...RELATIVE])('%s', (family) => {
  const modes = Object.entries(MODES).slice(0, ['bert', ...RELATIVE].includes(family) ? undefined : 2);
  test.each(modes)('hidden states and gradients match Transformers, %s', (_, mode) => {
    for (const { name, actual, expected } of compare(family, mode)) {
      // Summed over hundreds of tokens, a gradient can pass 100, where float32 itself is coarser than 1e-5.
      const tolerance = expected.reduce((largest, value) => Math.max(largest, 1e-5 * Math.abs(value)), 1e-4);
      expect(worstDifference(actual, expected), name).toBeLessThan(tolerance);
    }
  });
});

test.each(RELATIVE)('in bf16, %s is close to Transformers', (family) => {
  for (const { name, actual, expected } of compare(family, { precision: 'bf16', xla: 'off' })) {
    const error = Math.hypot(...expected.map((value, index) => value - at(actual, index))) / Math.hypot(...expected);
    // Weights this large magnify rounding: under PyTorch's autocast, a gradient of ModernBERT is off by 0.11.
    expect(error, name).toBeLessThan(0.2);
  }
});

/** Leaves out the rows whose fused ops would have to be compiled. */
const SHORT = 64;

describe.each(['bert', ...RELATIVE])('shortcuts change nothing in %s', (family) => {
  type Setup = ReturnType<typeof load>;

  function expectSame(setup: Setup, ...paths: ((batch: EncoderInput, seed: Tensor) => Tensor)[]) {
    const [expected, actual] = paths.map((path) => {
      const run = record(({ batch, seed }: { batch: EncoderInput; seed: Tensor }) =>
        gradientsOf(setup.variables, () => tf.sum(tf.sin(tf.slice(path(batch, seed), 0, setup.lengths.length)))),
      );
      const { value, gradients } = run({ batch: setup.input, seed: tf.scalar(7, 'int32') });
      return [value, ...gradients].flatMap((tensor) => [...tensor.dataSync()]);
    });
    expect(worstDifference(actual ?? [], expected ?? [NaN])).toBeLessThan(1e-4);
  }

  test('computing the last layer at the first token only', () => {
    const setup = load(family, SHORT);
    const options = { masks: noDropout };
    expectSame(
      setup,
      (batch) => tf.gather(encode(setup.encoder, batch, { ...options, reads: 'tokens' }), batch.layout.firstTokens),
      (batch) => encode(setup.encoder, batch, { ...options, reads: 'first' }),
    );
  });

  test.each((['off', 'whole'] as const).slice(0, family === 'bert' ? 2 : 1))(
    'gradient checkpointing, with dropout on and XLA %s',
    (xla) => {
      const setup = load(family, SHORT);
      const path = (recompute: boolean) => (batch: EncoderInput, seed: Tensor) =>
        encode(setup.encoder, batch, { masks: seededDropout(seed), reads: 'first', recompute });
      withExecution({ xla }, () => expectSame(setup, path(false), path(true)));
    },
  );

  test('starting from the states after the first layer', () => {
    const setup = load(family, SHORT);
    const options: EncodeOptions = { masks: noDropout, reads: 'tokens' };
    expectSame(
      setup,
      (batch) => encode(setup.encoder, batch, options),
      (batch) => {
        const states = encode(setup.encoder, batch, { ...options, layerCount: 1 });
        return encode(setup.encoder, { layout: batch.layout, states, layersDone: 1 }, options);
      },
    );
  });
});

test.each(['bert', ...RELATIVE])('with dropout on, the gradient of %s is the slope of the loss', (family) => {
  const { encoder, variables, input, lengths } = load(family, SHORT);
  const masks = seededDropout(tf.scalar(3, 'int32'));
  const loss = () => tf.sum(tf.sin(tf.slice(encode(encoder, input, { masks, reads: 'first' }), 0, lengths.length)));
  const { gradients } = gradientsOf(variables, loss);
  variables.forEach((variable, index) => {
    const gradient = at(gradients, index);
    const slope = at(tf.norm(tf.reshape(gradient, [-1])).dataSync(), 0);
    const start = variable.value();
    const lossAt = (distance: number) => {
      variable.assign(tf.add(start, tf.mul(gradient, distance / slope)));
      return at(tf.tidy(loss).dataSync(), 0);
    };
    expect((lossAt(2e-3) - lossAt(-2e-3)) / 4e-3 / slope).toBeCloseTo(1, 1);
    variable.assign(start);
  });
});

test.each(RELATIVE)('predicting a very long row head by head gives the states of training, in %s', (family) => {
  const { config, encoder, variables } = load(family);
  const length = 4104;
  const shape = { tokenCount: length + 1, groups: [{ rowCount: 1, length }] };
  const ids = Int32Array.from({ length: length - 3 }, (_, index) => (index * index) % config.vocabSize);
  const input = {
    layout: createLayout([ids.length], shape, config.headCount),
    tokens: tokenTensors([{ ids, typeIds: [] }], shape.tokenCount, config),
  };
  const run = record((batch: EncoderInput) => {
    const states = () => encode(encoder, batch, { masks: noDropout, reads: 'tokens', layerCount: 1 });
    const predicted = states();
    return gradientsOf(variables, () => tf.sum(tf.squaredDifference(states(), predicted))).value;
  });
  expect(at(withExecution({ xla: 'off' }, () => run(input)).dataSync(), 0)).toBeLessThan(1e-6);
});

test('mean pooling averages real tokens only', () => {
  const layout = createLayout([2, 3], { tokenCount: 8, groups: [{ rowCount: 3, length: 4 }] }, 1);
  const states = tf.tensor([1, 3, 10, 20, 60, 99, 99, 99], [8, 1]);
  expect([...meanOfTokens(states, layout).dataSync()]).toEqual([2, 30, 0]);
});

test('sequences that do not fit their shape are refused', () => {
  const shape = { tokenCount: 8, groups: [{ rowCount: 2, length: 4 }] };
  for (const lengths of [[5], [4, 4], [1, 1, 1]]) expect(() => createLayout(lengths, shape, 1)).toThrow('do not fit');
});
