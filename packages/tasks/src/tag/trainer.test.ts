import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { nativeTensorCount, startEngine } from '@medalist/engine';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { modelFolder, near } from '../../fixtures/references.ts';
import { loadTagModel } from './model-file.ts';
import type { TagRow } from './rows.ts';
import { type TagSettings, tagSettings } from './settings.ts';
import { openTagTrainer } from './trainer.ts';

const ints = z.array(z.int());
const floats = z.array(z.number()).transform((values) => Float32Array.from(values));
const result = z.object({ losses: floats, outputs: floats });
const document = z.object({ words: z.array(ints), classes: ints, begins: ints, labelsUnscored: z.boolean() });
const expected = z
  .object({ documents: z.array(document), bert: result, deberta: result })
  .parse(JSON.parse(readFileSync(join(import.meta.dirname, '../../fixtures/tag.json'), 'utf8')));

const rows = expected.documents.map(({ words, classes, begins, labelsUnscored }, row): TagRow => {
  let end = 0;
  return {
    ...{ name: String(row), isPredicted: true, ids: Int32Array.from(words.flat()) },
    wordEnds: Int32Array.from(words, ({ length }) => (end += length)),
    labels: { classes: Int32Array.from(classes), begins: Uint8Array.from(begins), labelsUnscored },
  };
});
const REFERENCE = { epochs: 8, learningRate: 1e-2, weightDecay: 0.5, schedule: 'cosine', warmupShare: 0.25 };
const flat = (outputs: Float32Array[]) => outputs.flatMap((values) => [...values]);

async function train(encoder: string, more: Partial<TagSettings>, maxTokens = 40) {
  const scratchFolder = mkdtempSync(join(tmpdir(), 'medalist-'));
  onTestFinished(() => rmSync(scratchFolder, { recursive: true }));
  const trainer = openTagTrainer({
    ...{ modelFolder: join(modelFolder, '..', encoder), maxTokens, rows, scratchFolder },
    settings: tagSettings.parse({ ...REFERENCE, dropout: 0, classifierInit: 'zeros', ...more }),
    classes: { scored: 2, unscored: 2 },
    marks: { before: [1], after: [2], maskId: 3, added: { id: 60, like: [7, 9] } },
  });
  const [all, modelFile] = [[...rows.keys()], join(scratchFolder, 'model')];
  try {
    const { history, testOutputs } = await trainer.fit({
      ...{ seed: 0, trainRows: all, validRows: [], testRows: all, modelFile, score: () => ({ loss: 0, score: 0 }) },
      ...{ checkpointFile: join(scratchFolder, 'checkpoint'), signal: new AbortController().signal },
      onEvent: () => undefined,
    });
    return { losses: history.map(({ trainLoss }) => trainLoss), outputs: flat(testOutputs), modelFile };
  } finally {
    trainer.close();
  }
}

async function predictAfresh(modelFile: string): Promise<number[]> {
  const model = loadTagModel(modelFile);
  return flat(await model.predict(rows).finally(() => model.close()));
}

beforeAll(async () => {
  await startEngine({ precision: 'fp32' });
});

test.each<['bert' | 'deberta', Partial<TagSettings>]>([
  ['bert', {}],
  ['bert', { maxBatchTokens: 30 }],
  ['deberta', { loss: 'focal', outsideWeight: 0.2, lossPer: 'piece' }],
])('fine-tuning %s matches Transformers, and leaks nothing: %j', async (encoder, settings) => {
  const before = nativeTensorCount();
  const { losses, outputs, modelFile } = await train(encoder, settings);
  expect(losses).toEqual(near(expected[encoder].losses, 4));
  expect(outputs).toEqual(near(expected[encoder].outputs, 3));
  expect(await predictAfresh(modelFile)).toEqual(near(expected[encoder].outputs, 3));
  expect(nativeTensorCount()).toBe(before);
});

test('a stored model with frozen layers predicts in the same windows as it did while training', async () => {
  const settings = { epochs: 3, frozenLayers: 1, predictTokens: 16, overlap: 6, dropoutSamples: 2 };
  const { outputs, modelFile } = await train('modernbert', settings, 12);
  expect(await predictAfresh(modelFile)).toEqual(near(Float32Array.from(outputs), 4));
});

test('a step gives the same under XLA, and nearly so in bf16', async () => {
  const settings = { epochs: 3, encoderLayers: 1, recurrent: 'gru', loss: 'focal', maskPieces: 0.1 } as const;
  const losses = Float32Array.from((await train('bert', settings)).losses);
  await startEngine({ precision: 'fp32', xla: 'whole' });
  expect((await train('bert', settings)).losses).toEqual(near(losses, 3));
  await startEngine({ precision: 'bf16' });
  expect((await train('bert', settings)).losses).toEqual(near(losses, 1));
});
