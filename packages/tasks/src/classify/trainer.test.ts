import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { at } from '@medalist/core';
import { nativeTensorCount, startEngine } from '@medalist/engine';
import { openEncoderWeights, openSafetensors, readEncoderConfig } from '@medalist/models';
import { FrozenStates, type TrainEvent } from '@medalist/train';
import { beforeAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { fixture, modelFolder, near, reference, referenceRows, stored } from '../../fixtures/references.ts';
import { groupedNetwork } from './groups.ts';
import { loadClassifier } from './model-file.ts';
import { type ClassifyNetwork, singleSequenceNetwork } from './network.ts';
import { type ClassifyRows, fitScale } from './rows.ts';
import { type ClassifySettings, classifySettings } from './settings.ts';
import { openClassifyTrainer, type TrainerOptions } from './trainer.ts';

/** The standard network, with the classifier that a reference started from. */
const networkFrom = (firstValues: typeof reference): ClassifyNetwork => ({
  ...singleSequenceNetwork,
  createHead(scope, options) {
    const head = singleSequenceNetwork.createHead(scope, options);
    const isFresh = scope.store.all
      .at(-1)
      ?.variable.save()
      .every((value) => value === 0);
    if (isFresh) for (const { name, variable } of scope.store.all.slice(-2)) variable.load(firstValues(name));
    return head;
  },
});
const network = networkFrom(reference);

const REFERENCE_SETTINGS = { epochs: 8, learningRate: 2e-3, weightDecay: 0.5, warmupShare: 0.25, dropout: 0 };

function open(more: Partial<ClassifySettings>, rows = referenceRows(), options: Partial<TrainerOptions> = {}) {
  const scratchFolder = mkdtempSync(join(tmpdir(), 'medalist-'));
  onTestFinished(() => rmSync(scratchFolder, { recursive: true }));
  const settings = classifySettings.parse({ ...REFERENCE_SETTINGS, ...more });
  const trainer = openClassifyTrainer({
    modelFolder,
    network,
    settings,
    targets: [{ name: 'label', kind: 'class', labelNames: ['a', 'b', 'c'], weight: 1 }],
    rows,
    scratchFolder,
    ...options,
  });
  onTestFinished(() => trainer.close());
  const all = [...rows.rowIds.keys()];
  const modelFile = join(scratchFolder, 'model');
  const events: TrainEvent[] = [];
  let fits = 0;
  const fit = async (seed = 0, validRows: number[] = []) => {
    const result = await trainer.fit({
      ...{
        seed,
        trainRows: all,
        validRows,
        testRows: all,
        score: () => ({ score: 0 }),
        onEvent: (event: TrainEvent) => void events.push(event),
      },
      ...{
        modelFile,
        checkpointFile: join(scratchFolder, `checkpoint-${fits++}`),
        signal: new AbortController().signal,
      },
    });
    return { ...result, testProbabilities: at(result.testOutputs, 0) };
  };
  return { fit, modelFile, rows, events };
}

async function predictAfresh(modelFile: string, rows: ClassifyRows): Promise<number[]> {
  const classifier = loadClassifier(modelFile, network);
  onTestFinished(() => classifier.dispose());
  return [...at(await classifier.predict(rows), 0)];
}

beforeAll(async () => {
  // The first call fixes how many devices the process has.
  await startEngine({ device: 'cpu', replicas: 2 });
});

beforeEach(async () => {
  await startEngine({ precision: 'fp32' });
});

test.each([
  ['as one batch', {}, {}],
  ['accumulated', { maxBatchTokens: 20 }, {}],
  ['with gradient checkpointing', { gradientCheckpointing: true }, {}],
  ['on two devices', {}, { replicas: 2 }],
  ['accumulated on two devices under XLA', { maxBatchTokens: 12 }, { replicas: 2, xla: 'whole' }],
] as const)('fine-tuning matches Transformers %s, unused embedding rows included', async (_, settings, engine) => {
  await startEngine({ precision: 'fp32', ...engine });
  const { fit, modelFile } = open(settings);
  const { history, testProbabilities } = await fit();
  expect(history.map(({ trainLoss }) => trainLoss)).toEqual(near(reference('losses'), 4));
  expect([...testProbabilities]).toEqual(near(reference('probabilities'), 4));
  expect([...stored(modelFile, 'encoders.0.embeddings.words')]).toEqual(near(reference('words'), 4));
});

test.each([
  ['as one batch', {}],
  ['accumulated over passes with unequal labels', { maxBatchTokens: 20 }],
])('several targets, missing labels and windows match PyTorch %s', async (_, settings) => {
  const expected = fixture('several-targets');
  const targets = [
    { name: 'class', kind: 'class', labelNames: ['a', 'b', 'c'], weight: 0.5 },
    { name: 'tags', kind: 'multi-label', labelNames: ['x', 'y'], weight: 0.3 },
    { name: 'price', kind: 'regression', labelNames: [], weight: 0.2 },
  ] as const;
  const rows = {
    ...referenceRows(),
    rowIds: ['two windows', 'b', 'c', 'd'],
    windowStarts: Int32Array.of(0, 2, 3, 4, 5),
    truths: targets.map((_, index) => expected(`truth${index}`)),
  };
  const { fit, modelFile } = open(settings, rows, { targets, network: networkFrom(expected) });
  const { history, testOutputs } = await fit(0, [0, 1, 2, 3]);
  expect(history.map(({ trainLoss }) => trainLoss)).toEqual(near(expected('losses'), 4));
  expect([history.at(-1)?.validLoss]).toEqual(near(expected('finalLoss'), 4));

  const classifier = loadClassifier(modelFile, network);
  onTestFinished(() => classifier.dispose());
  const wanted = targets.map(({ kind }, index) => near(expected(`outputs${index}`), kind === 'regression' ? 1 : 4));
  for (const outputs of [testOutputs, await classifier.predict(rows)]) {
    expect(outputs.map((values) => [...values])).toEqual(wanted);
  }
});

test('a group has its own layer, and a small or unseen one only the shared layer', async () => {
  // Every row has the same tokens, so only its group tells its label.
  const groups = [...Array<string>(20).fill('x'), ...Array<string>(20).fill('y'), 'small'];
  const input = {
    ids: new Int32Array(2 * groups.length).fill(7),
    typeIds: new Uint8Array(2 * groups.length),
    offsets: Int32Array.from({ length: groups.length + 1 }, (_, row) => 2 * row),
  };
  const truths = [Float32Array.from(groups, (group) => ['x', 'y', 'small'].indexOf(group))];
  const rows = { rowIds: groups, inputs: [input], features: [], groups, truths };
  const { fit, modelFile } = open({ headLearningRate: 0.05 }, rows, { network: groupedNetwork });
  const { testProbabilities: seen } = await fit();
  expect(Math.min(at(seen, 0), at(seen, 3 * 20 + 1))).toBeGreaterThan(0.9);

  const classifier = loadClassifier(modelFile, groupedNetwork);
  onTestFinished(() => classifier.dispose());
  const afresh = at(await classifier.predict({ ...rows, groups: groups.with(0, 'unseen') }), 0);
  expect([...afresh]).toEqual(near(Float32Array.of(...seen.slice(-3), ...seen.slice(3)), 5));
});

test('a text alone gives what it gave in a batch, and leaks nothing', async () => {
  const { fit, modelFile, rows } = open({ pooling: 'mean' });
  const { testProbabilities } = await fit();
  const classifier = loadClassifier(modelFile, network);
  onTestFinished(() => classifier.dispose());
  await classifier.warmUp();
  const before = nativeTensorCount();
  const alone = [];
  for (const row of rows.rowIds.keys()) {
    const { ids, typeIds, offsets } = at(rows.inputs, 0);
    const [start, end] = [at(offsets, row), at(offsets, row + 1)];
    const input = {
      ids: ids.slice(start, end),
      typeIds: typeIds.slice(start, end),
      offsets: Int32Array.of(0, end - start),
    };
    alone.push(...at(await classifier.predict({ rowIds: ['alone'], inputs: [input], features: [] }), 0));
  }
  expect(alone).toEqual(near(testProbabilities, 5));
  expect(nativeTensorCount()).toBe(before);
});

test('bf16 training stays near Transformers in fp32', async () => {
  await startEngine({ precision: 'bf16' });
  onTestFinished(async () => {
    await startEngine({ precision: 'fp32' });
  });
  const { testProbabilities } = await open({}).fit();
  expect([...testProbabilities]).toEqual(near(reference('probabilities'), 1));
  expect([...testProbabilities]).not.toEqual(near(reference('probabilities'), 5));
});

test('every fold starts from the pretrained weights, its seed decides the rest, and nothing leaks', async () => {
  const before = nativeTensorCount();
  const { fit } = open({ dropout: 0.1, epochs: 3 });
  const [first, second, reseeded] = [await fit(), await fit(), await fit(1)];
  expect(second.testProbabilities).toEqual(first.testProbabilities);
  expect(reseeded.testProbabilities).not.toEqual(first.testProbabilities);
  expect(nativeTensorCount()).toBe(before);
});

test('frozen layers stay as pretrained, and caching them changes nothing', async () => {
  const settings = { frozenLayers: 1, dropout: 0.1, pooling: 'mean' } as const;
  const { fit, modelFile, rows } = open(settings);
  const cached = await fit();
  const pretrained = openEncoderWeights(modelFolder, readEncoderConfig(modelFolder));
  onTestFinished(() => pretrained.close());
  const isUnchanged = (name: string) =>
    stored(modelFile, `encoders.0.${name}`).join() === pretrained.read(name).values.join();
  const names = ['embeddings.words', 'layers.0.attention.qkv.weight', 'layers.1.attention.qkv.weight'];
  expect(names.map(isUnchanged)).toEqual([true, true, false]);

  expect(await predictAfresh(modelFile, rows)).toEqual(near(cached.testProbabilities, 5));

  vi.spyOn(FrozenStates, 'fit').mockReturnValueOnce(false);
  expect([...(await open(settings).fit()).testProbabilities]).toEqual(near(cached.testProbabilities, 4));
});

test.each([
  [{ encoderLayers: 1 }, 1, 0],
  [{ encoderLayers: 4, frozenLayers: 3 }, 2, 1],
])('%j is fitted to the encoder, announced and stored', async (settings, used, frozen) => {
  const { fit, modelFile, rows, events } = open(settings);
  const { testProbabilities } = await fit();
  const text = `Using ${used} of the encoder's 2 layers (encoderLayers), ${frozen} of them frozen (frozenLayers).`;
  expect(events[0]).toEqual({ kind: 'note', text });
  const file = openSafetensors(modelFile);
  onTestFinished(() => file.close());
  expect(file.names.filter((name) => name.endsWith('qkv.weight'))).toHaveLength(used);
  expect(await predictAfresh(modelFile, rows)).toEqual(near(testProbabilities, 5));
});

test('the classifier starts at random unless zeros are asked for', async () => {
  async function firstLoss(settings: Partial<ClassifySettings>) {
    const { history } = await open({ epochs: 1, ...settings }, referenceRows(), {
      network: singleSequenceNetwork,
    }).fit();
    return at(history, 0).trainLoss;
  }
  expect(await firstLoss({ classifierInit: 'zeros' })).toBeCloseTo(Math.log(3), 5);
  expect(await firstLoss({})).not.toBeCloseTo(Math.log(3), 4);
});

test('features are scaled on the training rows only', () => {
  const features = [Float32Array.of(1, 2, 3, 1000), Float32Array.of(4, 4, 4, 9)];
  expect(features.map((column) => fitScale(column, [0, 1, 2]))).toEqual([
    { mean: 2, deviation: 1 },
    { mean: 4, deviation: 1 },
  ]);
});

test.each([
  [{ classWeights: [1, 2] }, 'one weight for each of the labels a, b, c'],
  [{ loss: 'focal' as const, labelSmoothing: 0.1 }, 'Only cross-entropy has label smoothing'],
])('%j is refused with a remedy', (settings, message) => {
  expect(() => open(settings)).toThrow(message);
});

test('a token beyond the embeddings is refused before training', () => {
  const rows = referenceRows();
  at(rows.inputs, 0).ids[3] = 5000;
  expect(() => open({}, rows)).toThrow('The tokenizer gave id 5000');
});
