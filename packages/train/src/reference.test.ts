import { at } from '@medalist/core';
import { startEngine, tf, withExecution } from '@medalist/engine';
import { type WeightSpec, WeightStore } from '@medalist/models';
import { beforeAll, expect, test } from 'vitest';
import reference from '../fixtures/reference.json' with { type: 'json' };
import { createOptimiser } from './optimiser.ts';
import { learningRateScale } from './schedule.ts';

beforeAll(async () => {
  await startEngine({ precision: 'fp32' });
});

const near = (values: readonly number[], digits: number) =>
  values.map((value): unknown => expect.closeTo(value, digits));

// Tiled, the weights are large enough for the fused update. Tiling by n multiplies the norm by the root of n.
const MODES = [
  { name: 'op by op', mode: { replay: false }, tiles: 1 },
  { name: 'replayed', mode: { xla: 'off' }, tiles: 1 },
  { name: 'fused', mode: { xla: 'fused' }, tiles: 2 ** 14 },
  { name: 'compiled', mode: { xla: 'whole' }, tiles: 1 },
] as const;

test.each((['adamw', 'lamb'] as const).flatMap((rule) => MODES.map((mode) => ({ rule, ...mode }))))(
  '$rule with groups, layer-wise decay and clipping matches PyTorch: $name',
  ({ rule, mode, tiles }) => {
    const { settings, weights, steps } = reference[rule];
    const tiled = (values: number[]) => Float32Array.from({ length: 4 * tiles }, (_, index) => at(values, index % 4));
    const store = new WeightStore(({ name }) => tiled(weights.find((weight) => weight.name === name)?.start ?? []));
    for (const { name, kind, level } of weights) {
      store.add({ name, kind: kind as WeightSpec['kind'], level: level ?? undefined, shape: [4 * tiles] });
    }
    const optimiser = createOptimiser(store.all, {
      ...settings,
      optimiser: rule,
      clipNorm: settings.clipNorm * Math.sqrt(tiles),
    });
    steps.forEach(({ rateScale, gradients, norm, after }, step) => {
      const tensors = gradients.map((values) => tf.tensor1d(tiled(values)));
      const actualNorm = withExecution(mode, () => optimiser.apply(tensors, { step, rateScale }));
      expect(actualNorm / Math.sqrt(tiles) / norm).toBeCloseTo(1, 3);
      expect(store.all.flatMap(({ variable }) => [...variable.save().slice(-4)])).toEqual(near(after.flat(), 5));
    });
  },
);

test.each(['constant', 'linear', 'cosine'] as const)('the %s schedule matches Transformers', (schedule) => {
  const expected = reference.schedules[schedule];
  const rates = expected.map((_, step) =>
    learningRateScale({ schedule, warmupShare: 0.2 }, { step, totalSteps: 20, epochLosses: [] }),
  );
  expect(rates).toEqual(near(expected, 12));
});

test('the plateau schedule matches PyTorch', () => {
  const { losses, rates } = reference.plateau;
  const rateAt = (epoch: number) =>
    learningRateScale(
      { schedule: 'plateau', warmupShare: 0 },
      { step: epoch, totalSteps: 20, epochLosses: losses.slice(0, epoch) },
    );
  expect(rates.map((_, epoch) => rateAt(epoch))).toEqual(rates);
});
