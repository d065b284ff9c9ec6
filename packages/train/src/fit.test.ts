import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { at } from '@medalist/core';
import { dropout, gatherRows, nativeTensorCount, startEngine, type Tensor, tf } from '@medalist/engine';
import { initialValues, WeightStore } from '@medalist/models';
import { beforeAll, beforeEach, expect, onTestFinished, test } from 'vitest';
import { judgeEpochs } from './early-stopping.ts';
import { fit, type FitOptions } from './fit.ts';
import { type TrainSettings, trainSettings } from './settings.ts';
import type { Trainable } from './step.ts';

beforeAll(async () => {
  // The first call fixes how many devices the process has.
  await startEngine({ device: 'cpu', replicas: 3 });
});

beforeEach(async () => {
  await startEngine({ precision: 'fp32' });
});

const ROWS = [...Array(24).keys()];

/** A regression in which row i has i % 3 labels, so that passes of one step hold unequal shares of them. */
function setUp({ rate = 0, brokenRow = -1, keepsCheckpoint = false } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'medalist-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const checkpointFile = join(folder, 'checkpoint');

  async function run(
    settings: Partial<TrainSettings>,
    more: (current: () => number[]) => Partial<FitOptions> = () => ({}),
  ) {
    const store = new WeightStore((spec) => initialValues(spec, 0));
    const table = store.add({ name: 'table', shape: [5, 8], kind: 'matrix' });
    const current = () => [...table.save()];
    const model: Trainable<Record<'ids' | 'targets' | 'labels', Tensor>> = {
      weights: store.all,
      lengths: [ROWS.map((row) => 1 + (row % 7))],
      labelCounts: (rows) => [rows.reduce((sum, row) => sum + (row % 3), 0)],
      describeRow: (row) => `row-${row}`,
      collate: ({ rows }) => ({
        ids: tf.tensor1d(
          rows.map((row) => row % 5),
          'int32',
        ),
        targets: tf.tensor1d(rows.map((row) => (row === brokenRow ? NaN : Math.sin(row)))),
        labels: tf.tensor1d(rows.map((row) => row % 3)),
      }),
      loss: ({ ids, targets, labels }, masks) => {
        const predicted = tf.sum(dropout(gatherRows(table.value(), ids), masks('table', rate)), 1);
        return tf.sum(tf.mul(tf.square(tf.sub(predicted, targets)), labels));
      },
    };
    try {
      const result = await fit(model, {
        seed: 1,
        trainRows: ROWS,
        settings: trainSettings.parse({ batchRows: 8, learningRate: 0.01, ...settings }),
        checkpointFile,
        signal: new AbortController().signal,
        onEvent: () => undefined,
        ...more(current),
      });
      if (!keepsCheckpoint) rmSync(checkpointFile);
      return { ...result, weights: current(), losses: result.history.map(({ trainLoss }) => trainLoss) };
    } finally {
      store.dispose();
    }
  }
  return { run, checkpointFile };
}

const near = (values: number[]) => values.map((value): unknown => expect.closeTo(value, 5));

test('accumulation equals the large batch', async () => {
  const { run } = setUp();
  const [whole, split] = [await run({}), await run({ maxBatchTokens: 10 })];
  expect(at(whole.losses, 2)).toBeLessThan(at(whole.losses, 0));
  expect(split.losses).toEqual(near(whole.losses));
  expect(split.weights).toEqual(near(whole.weights));
});

test.each([
  [2, {}],
  [2, { maxBatchTokens: 10, adversary: 'awp', floodLevel: 0.1 }],
  [3, { batchRows: 2 }],
] as const)('the update of %i devices equals that of one, with %o', async (replicas, settings) => {
  const { run } = setUp();
  const alone = await run(settings);
  await startEngine({ precision: 'fp32', replicas });
  const tensorCount = nativeTensorCount();
  const shared = await run(settings);
  expect(shared.losses).toEqual(near(alone.losses));
  expect(shared.weights).toEqual(near(alone.weights));
  expect(nativeTensorCount()).toBe(tensorCount);
});

test('a step with no labels is harmless', async () => {
  const { losses, weights } = await setUp().run({}, () => ({ trainRows: [0, 3, 6] }));
  expect(losses).toEqual([0, 0, 0]);
  expect(weights.every(Number.isFinite)).toBe(true);
});

test.each([1, 3, 5, 9])('a run stopped after step %i resumes to the same bits', async (stopAfter) => {
  const { run } = setUp({ rate: 0.3 });
  const settings = {
    patience: 5,
    schedule: 'plateau',
    emaDecay: 0.5,
    adversary: 'awp',
    adversarialShare: 0.5,
  } as const;
  const validation = (current: () => number[], signal?: AbortSignal) => () => {
    signal?.throwIfAborted();
    return Promise.resolve({ loss: at(current(), 1), score: at(current(), 0) });
  };
  const straight = await run(settings, (current) => ({ validate: validation(current) }));

  const stop = new AbortController();
  const stopped = run(settings, (current) => ({
    signal: stop.signal,
    validate: validation(current, stop.signal),
    onEvent: (event) => {
      if (event.kind === 'step' && event.step === stopAfter) stop.abort();
    },
  }));
  await expect(stopped).rejects.toMatchObject({ name: 'AbortError' });
  const steps: number[] = [];
  const resumed = await run(settings, (current) => ({
    validate: validation(current),
    onEvent: (event) => {
      if (event.kind === 'step') steps.push(event.step);
    },
  }));
  expect(steps).toHaveLength(9 - stopAfter);
  expect(resumed).toMatchObject({ weights: straight.weights, losses: straight.losses, keptEpoch: straight.keptEpoch });
});

test('periodic checkpoints survive a crash', async () => {
  const { run } = setUp({ rate: 0.3 });
  const straight = await run({});
  const crashed = run({ checkpointSeconds: 0 }, () => ({
    onEvent: (event) => {
      if (event.kind === 'step' && event.step === 5) throw new Error('crash');
    },
  }));
  await expect(crashed).rejects.toThrow('crash');
  const notes: string[] = [];
  const resumed = await run({}, () => ({
    onEvent: (event) => {
      if (event.kind === 'note') notes.push(event.text);
    },
  }));
  expect([notes, resumed.weights]).toEqual([['Resuming after step 4.'], straight.weights]);
});

test('a training whose result was never stored is not done again', async () => {
  const { run } = setUp({ keepsCheckpoint: true });
  const first = await run({});
  const kinds: string[] = [];
  const again = await run({}, () => ({ onEvent: ({ kind }) => void kinds.push(kind) }));
  expect([kinds, again.weights]).toEqual([['note'], first.weights]);
});

test('a damaged checkpoint is an error with a remedy', async () => {
  const { run, checkpointFile } = setUp();
  writeFileSync(checkpointFile, 'not a checkpoint');
  await expect(run({})).rejects.toThrow(/Cannot resume from .*checkpoint\. Delete it/);
});

test('early stopping ends with the weights of the best epoch', async () => {
  const scores = [0.5, 0.7, 0.6, 0.65, 0.9];
  const seen: number[][] = [];
  const result = await setUp().run({ epochs: 5, patience: 2 }, (current) => ({
    validate: () => Promise.resolve({ loss: 0, score: at(scores, seen.push(current()) - 1) }),
  }));
  expect(result).toMatchObject({ keptEpoch: 1, steps: 12, weights: seen[1] });
  expect(result.weights).not.toEqual(seen[3]);
});

test('a gain below minDelta is kept as the best but spends patience', () => {
  expect(judgeEpochs([0.5, 0.505, 0.508], { patience: 2, minDelta: 0.01 })).toEqual({ bestEpoch: 2, shouldStop: true });
});

test('a non-finite loss names the step and the rows', async () => {
  await expect(setUp({ brokenRow: 7 }).run({})).rejects.toThrow(/loss is NaN at step [123], on rows .*row-7\b/);
});

test('no tensor outlives its step, or the training', async () => {
  const before = nativeTensorCount();
  const counts = new Set<number>();
  await setUp({ rate: 0.3 }).run({ maxBatchTokens: 10 }, () => ({
    onEvent: () => void counts.add(nativeTensorCount()),
  }));
  expect([counts.size, nativeTensorCount()]).toEqual([1, before]);
});
