import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { at, createRandom } from '@medalist/core';
import {
  computeValues,
  dropout,
  type DropoutSource,
  nativeTensorCount,
  seededDropout,
  startEngine,
  tf,
} from '@medalist/engine';
import { initialValues, openEncoderWeights, openSafetensors, readEncoderConfig } from '@medalist/models';
import { fit, sequenceOf } from '@medalist/train';
import fc from 'fast-check';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { fixture, modelFolder, near, referenceRows } from '../../fixtures/references.ts';
import { EncoderFeed } from '../encoder-feed.ts';
import { augmentedOrder } from './augment.ts';
import { createLoss } from './loss.ts';
import { ClassifyModel } from './model.ts';
import { withDropout } from '../classifier.ts';
import { type HeadOptions, singleSequenceNetwork } from './network.ts';
import { type ClassifySettings, classifySettings } from './settings.ts';
import { truthTensors } from './targets.ts';
import { toTrainable } from './trainable.ts';

const expected = fixture('methods');
const targets = [{ name: 'label', kind: 'class', labelNames: ['a', 'b', 'c'], weight: 1 }] as const;
const trainRows = [0, 1, 2, 3, 4];
const BASE = { epochs: 5, learningRate: 5e-3, weightDecay: 0, warmupShare: 0, schedule: 'constant' };
const ATTACKS = { adversarialRadius: 0.5, awpShare: 0.05 };
const marks = { special: new Set([1]), clauseEnds: new Set([2]) };

beforeEach(async () => {
  await startEngine({ precision: 'fp32' });
});

/** The tiny BERT under the head weights that the reference started from. */
function build(more: Partial<ClassifySettings>, truths = [expected('labels')]) {
  const settings = classifySettings.parse({ ...BASE, ...ATTACKS, ...more });
  const config = { ...readEncoderConfig(modelFolder), hiddenDropout: 0, attentionDropout: 0 };
  const pretrained = openEncoderWeights(modelFolder, config);
  const heads = openSafetensors(join(import.meta.dirname, '../../fixtures/methods.safetensors'));
  const model = new ClassifyModel({
    ...{ network: singleSequenceNetwork, settings, config, targets, scaling: [], groupNames: [] },
    valuesOf(spec) {
      const name = spec.name.replace(/^exits\.1\./, '');
      const bare = name.replace(/^(encoders\.0|head)\./, '');
      if (pretrained.has(bare)) return pretrained.read(bare).values;
      return heads.names.includes(name) ? heads.read(name).values : initialValues(spec, 0);
    },
  });
  for (const file of [pretrained, heads]) file.close();
  const rows = referenceRows();
  const data = { rows, feed: new EncoderFeed({ config, inputs: rows.inputs }) };
  const trainable = toTrainable(model, { data, settings, targets, truths, trainRows, marks });
  return { model, data, settings, trainable };
}

async function train(more: Partial<ClassifySettings>) {
  const { model, data, settings, trainable } = build(more);
  const folder = mkdtempSync(join(tmpdir(), 'medalist-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  try {
    const job = { seed: 0, trainRows, signal: new AbortController().signal, onEvent: () => undefined };
    const { history } = await fit(trainable, { ...job, settings, checkpointFile: join(folder, 'checkpoint') });
    return {
      losses: history.map(({ trainLoss }) => trainLoss),
      probabilities: [...at(await model.predict(data, trainRows), 0)],
    };
  } finally {
    model.dispose();
  }
}

const CASES: [string, Partial<ClassifySettings>][] = [
  ['fgm', { adversary: 'fgm' }],
  ['fgmFirstLayer', { adversary: 'fgm', adversarialFirstLayer: true }],
  ['pgd', { adversary: 'pgd' }],
  ['pgd', { adversary: 'pgd', maxBatchTokens: 20 }],
  ['awp', { adversary: 'awp' }],
  ['ema', { emaDecay: 0.3 }],
  ['flooding', { floodLevel: 1 }],
  ['flooding', { floodLevel: 1, maxBatchTokens: 20 }],
  ['weightedSum', { loss: { 'cross-entropy': 0.5, dice: 2 }, contrastiveWeight: 0.3 }],
  ['maxPooling', { pooling: 'max', pooler: false, dropoutSamples: 3, dropoutMerge: 'sum' }],
  ['recurrent', { recurrent: 'lstm-gru' }],
  ['capsule', { recurrent: 'lstm-gru', pooling: 'capsule' }],
  ['exits', { outputLayer: 1 }],
];

test.each(CASES)('%s matches PyTorch and leaks nothing: %j', async (name, settings) => {
  const before = nativeTensorCount();
  expect(await train(settings)).toEqual({
    losses: near(expected(`${name}.losses`), 4),
    probabilities: near(expected(`${name}.probabilities`), 3),
  });
  expect(nativeTensorCount()).toBe(before);
});

test('all methods at once give the same under XLA, and nearly so in bf16', async () => {
  const settings = classifySettings.parse({
    ...{ ...BASE, epochs: 2, adversary: 'fgm', emaDecay: 0.9, recurrent: 'gru', pooling: 'capsule' },
    ...{ loss: { dice: 1, focal: 1 }, contrastiveWeight: 0.1, tokenDropout: 0.1, sampling: 'sqrt' },
  });
  const { losses } = await train(settings);
  await startEngine({ precision: 'fp32', xla: 'whole' });
  expect((await train(settings)).losses).toEqual(near(Float32Array.from(losses), 3));
  await startEngine({ precision: 'bf16' });
  expect((await train(settings)).losses).toEqual(near(Float32Array.from(losses), 1));
});

test('a step that is not attacked is a plain one', async () => {
  const plain = await train({});
  expect(await train({ adversary: 'fgm', adversarialShare: 1e-9 })).toEqual(plain);
  const late = await train({ adversary: 'fgm', adversarialFromEpoch: 2 });
  expect(late.losses.slice(0, 3)).toEqual(plain.losses.slice(0, 3));
  expect(late.losses[3]).not.toBe(plain.losses[3]);
});

test.each([
  [{ adversary: 'fgm', frozenLayers: 1 }, /word embeddings, which are frozen/],
  [{ exitLayers: [3] }, /1 to 2, not 3/],
  [{ outputLayer: 1, frozenLayers: 1 }, /2 to 2, not 1/],
] as [Partial<ClassifySettings>, RegExp][])('%j is refused', async (settings, message) => {
  await expect(train(settings)).rejects.toThrow(message);
});

test('R-Drop matches PyTorch, and its two runs have different masks', () => {
  const truth = expected('labels');
  const loss = createLoss(targets, classifySettings.parse({ rDropWeight: 4 }), { truths: [truth], trainRows });
  const keys: number[] = [];
  const [sum] = computeValues(() => {
    const runs = tf.unstack(tf.tensor(expected('rDrop.logits'), [2, 5, 3]));
    const forward = (masks: DropoutSource) => {
      const logits = at(runs, keys.length);
      keys.push(masks('site', 0.1)?.key.dataSync()[0] ?? NaN);
      return [{ logits, trained: [{ logits, weight: 1 }] }];
    };
    const known = truthTensors(targets[0], truth, { rows: trainRows, rowCount: 5 });
    return tf.div(loss(forward, seededDropout(tf.scalar(1, 'int32')), [known]), 5);
  });
  expect([sum]).toEqual(near(expected('rDrop.loss'), 5));
  expect(new Set(keys).size).toBe(2);
});

test('multi-sample dropout sums the logits of independent masks', () => {
  const options = { config: { hiddenDropout: 0.5 }, dropoutSamples: 3, dropoutMerge: 'sum' } as HeadOptions;
  const layer = (x: ReturnType<typeof dropout>) => tf.add(tf.mul(x, 2), 1);
  const logits = computeValues(() =>
    withDropout('head', options, layer)(tf.ones([1, 8000]), [], seededDropout(tf.scalar(1, 'int32'))),
  );
  // A kept 1 becomes 2 and gives the logit 5; a dropped one gives 1.
  const shares = [3, 7, 11, 15].map((sum) => logits.filter((value) => Math.abs(value - sum) < 1e-4).length / 8000);
  expect(shares).toEqual(near(Float32Array.of(1 / 8, 3 / 8, 3 / 8, 1 / 8), 1));
});

test('rare labels are drawn more often, and only they are augmented', () => {
  const { model, data, trainable } = build({ sampling: 'balanced', augmentBelowRows: 2, tokenDropout: 0.5 }, [
    Float32Array.of(2, 0, 1, 1, 0),
  ]);
  onTestFinished(() => model.dispose());
  expect(trainRows.map((row) => trainable.sampleWeight?.(row))).toEqual([1, 0.5, 0.5, 0.5, 0.5]);
  const shapes = [{ tokenCount: 48, groups: [{ rowCount: 1, length: 40 }] }];
  const isShortened = trainRows.map((row) => {
    const { input } = trainable.collate({ rows: [row], shapes }, createRandom(0));
    const length = at(input.encoders, 0)
      .layout.rowOfToken.dataSync()
      .filter((own) => own === 0).length;
    return length < sequenceOf(at(data.rows.inputs, 0), row).ids.length;
  });
  expect(isShortened).toEqual([true, false, false, false, false]);
});

test('augmenting keeps special tokens, clauses whole and texts apart', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 5 })), fc.integer(), (list, seed) => {
      const ids = Int32Array.from(list);
      const textOf = (position: number) => list.slice(0, position).filter((id) => id === 1).length;
      const moved = augmentedOrder(ids, { marks, tokenDropout: 0, clauseShuffle: 1 }, createRandom(seed));
      expect(moved.toSorted((a, b) => a - b)).toEqual([...ids.keys()]);
      moved.forEach((position, place) => {
        expect(textOf(position)).toBe(textOf(place));
        if (at(ids, position) > 2 && (ids[position + 1] ?? 1) !== 1) expect(moved[place + 1]).toBe(position + 1);
      });
      const thinned = augmentedOrder(ids, { marks, tokenDropout: 0.5, clauseShuffle: 0 }, createRandom(seed));
      expect(thinned.filter((position) => ids[position] === 1)).toEqual(
        [...ids.keys()].filter((position) => ids[position] === 1),
      );
      expect(new Set(thinned.map(textOf))).toEqual(new Set([...ids.keys()].map(textOf)));
    }),
    { seed: 1 },
  );
  const orders = [0, 1, 2, 3, 4, 5].map((seed) =>
    augmentedOrder(
      Int32Array.of(1, 3, 2, 4, 2, 1),
      { marks, tokenDropout: 0, clauseShuffle: 1 },
      createRandom(seed),
    ).join(''),
  );
  expect(new Set(orders)).toEqual(new Set(['012345', '034125']));
});
