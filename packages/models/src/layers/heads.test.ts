import { at, createRandom, MedalistError, normal } from '@medalist/core';
import {
  type Execution,
  gradientsOf,
  nativeTensorCount,
  record,
  startEngine,
  type Tensor,
  tf,
  Variable,
  withExecution,
} from '@medalist/engine';
import fc from 'fast-check';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { fixture } from '../../fixtures/folders.ts';
import { openSafetensors } from '../files.ts';
import { initialValues, type Scope, type WeightSpec, WeightStore } from '../weights.ts';
import { capsule, createCapsule } from './capsule.ts';
import { createLayout, type Layout, type LayoutShape } from './layout.ts';
import { maxOfTokens } from './pooling.ts';
import type { Cell } from './recurrent-cells.ts';
import { createRecurrent, recurrent } from './recurrent.ts';

beforeAll(async () => {
  await startEngine({ precision: 'fp32' });
});

type CreateLayer = (scope: Scope, width: number) => (states: Tensor, layout: Layout) => Tensor;

const recurrentOf =
  (cell: Cell): CreateLayer =>
  (scope, width) =>
    recurrent.bind(undefined, createRecurrent(scope, { cell, width }));

const LAYERS = {
  lstm: recurrentOf('lstm'),
  gru: recurrentOf('gru'),
  capsule: (scope, width) => capsule.bind(undefined, createCapsule(scope, width)),
  max: () => maxOfTokens,
} satisfies Record<string, CreateLayer>;

type Name = keyof typeof LAYERS;

function scopeOf(source = (spec: WeightSpec) => initialValues(spec, 0)): Scope {
  const store = new WeightStore(source);
  onTestFinished(() => store.dispose());
  return { store, name: 'layer' };
}

function noise(size: number): Float32Array {
  const random = createRandom(size);
  return Float32Array.from({ length: size }, () => normal(random));
}

/** `values`, then noise: whatever lies in the padding must not matter. */
function padded(values: Float32Array, shape: number[]): Float32Array {
  const all = noise(tf.util.sizeFromShape(shape));
  all.set(values);
  return all;
}

/** Compares with `expected` followed by zeros. */
function worstDifference(actual: Tensor, expected: ArrayLike<number>): number {
  expect(actual.size).toBeGreaterThanOrEqual(expected.length);
  return actual.dataSync<'float32'>().reduce((worst, x, i) => Math.max(worst, Math.abs(x - (expected[i] ?? 0))), 0);
}

/** Padding tokens, padded rows, an empty row, and a row that is divided between two lanes. */
const SHAPE: LayoutShape = {
  tokenCount: 40,
  groups: [
    { rowCount: 2, length: 12 },
    { rowCount: 5, length: 5 },
  ],
};

const MODES: [string, Partial<Execution>, LayoutShape, number][] = [
  ['op by op', { replay: false }, SHAPE, 1e-4],
  ['replayed', { xla: 'off' }, SHAPE, 1e-4],
  // Enough tokens for XLA to compile the loops.
  ['fused', { xla: 'fused' }, { tokenCount: 2 ** 14, groups: [{ rowCount: 2 ** 11, length: 12 }] }, 1e-4],
  ['compiled', { xla: 'whole' }, SHAPE, 1e-4],
  ['in bf16', { xla: 'off', precision: 'bf16' }, SHAPE, 0.06],
  ['compiled in bf16', { xla: 'whole', precision: 'bf16' }, SHAPE, 0.06],
];

describe.each(Object.keys(LAYERS) as Name[])('%s', (name) => {
  test.each(MODES)('values and gradients match PyTorch and are zero for padding, %s', (...row) => {
    const [, mode, shape, tolerance] = row;
    const reference = openSafetensors(fixture('heads', `${name}.safetensors`));
    onTestFinished(() => reference.close());
    const read = (key: string) => reference.read(key.replace('layer.', '')).values;
    const size = [shape.tokenCount, at(reference.read('states').shape, 1)];
    const scope = scopeOf((spec) => (spec.name === 'states' ? padded(read('states'), size) : read(spec.name)));
    const states = scope.store.add({ name: 'states', kind: 'matrix', shape: size });
    const layer = LAYERS[name](scope, at(size, 1));
    const variables = scope.store.all.map(({ variable }) => variable);

    const run = record((layout: Layout) => {
      const output = layer(states.value(), layout);
      const probe = tf.tensor(padded(read('probe'), output.shape), output.shape);
      return { output, ...gradientsOf(variables, () => tf.sum(tf.mul(layer(states.value(), layout), probe))) };
    });
    const { output, gradients } = withExecution(mode, () => run(createLayout([...read('lengths')], shape, 1)));
    run.dispose();
    expect(worstDifference(output, read('output'))).toBeLessThan(tolerance);
    scope.store.all.forEach((weight, index) => {
      const expected = read(`gradient.${weight.name}`);
      expect(worstDifference(at(gradients, index), expected), weight.name).toBeLessThan(tolerance);
    });
  });

  test("a row's result is the same alone as in any batch", () => {
    const layer = LAYERS[name](scopeOf(), 4);
    const run = record(({ states, layout }: { states: Tensor; layout: Layout }) => layer(states, layout));
    const states = tf.tensor(noise(4 * 64), [64, 4]);
    const resultOf = (lengths: number[], start: number) =>
      run({ states: tf.slice(states, start, SHAPE.tokenCount), layout: createLayout(lengths, SHAPE, 1) });
    const batches = fc
      .tuple(fc.nat(12), fc.array(fc.nat(4), { maxLength: 6 }))
      .map(([long, short]) => [...short, long]);
    const property = fc.property(batches, (lengths) => {
      let start = 0;
      const alone = lengths.flatMap((length) => {
        const values = resultOf([length], start).dataSync();
        start += length;
        return [...values.slice(0, name === 'lstm' || name === 'gru' ? 4 * length : 4)];
      });
      expect(worstDifference(resultOf(lengths, 0), alone)).toBeLessThan(1e-5);
    });
    fc.assert(property, { seed: 1, numRuns: 20 });
  });

  test.each([false, true])('a step leaves no tensor behind, replay %s', (replay) => {
    const layer = LAYERS[name](scopeOf(), 4);
    const states = Variable.create([SHAPE.tokenCount, 4]);
    const layout = createLayout([3, 9], SHAPE, 1);
    const step = record((batch: Layout) => gradientsOf([states], () => tf.sum(layer(states.value(), batch))).gradients);
    const countsAfterStep = () => {
      tf.dispose(withExecution({ replay }, () => step(layout)));
      return [nativeTensorCount(), tf.memory().numTensors];
    };
    expect(countsAfterStep()).toEqual(countsAfterStep());
  });
});

test('recurrent weights start uniform within one over the root of the hidden width', () => {
  const block = createRecurrent(scopeOf(), { cell: 'gru', width: 32 });
  const values = block.backward.input.save().sort();
  for (const share of [0, 0.25, 0.5, 0.75, 1]) {
    expect(Math.abs(at(values, Math.round(share * (values.length - 1))) - (share - 0.5) / 2)).toBeLessThan(0.02);
  }
});

test('widths that do not divide are refused', () => {
  expect(() => createRecurrent(scopeOf(), { cell: 'lstm', width: 7 })).toThrow(MedalistError);
  expect(() => createCapsule(scopeOf(), 6)).toThrow('width of 6');
});
