import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { at } from '@medalist/core';
import { nativeTensorCount, startEngine } from '@medalist/engine';
import { openSafetensors, writeSafetensors } from '@medalist/models';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { modelFolder, near } from '../../fixtures/references.ts';
import type { SpanOutput } from './model.ts';
import { loadSpanModel } from './model-file.ts';
import { ANSWER_TYPES, type SpanRow } from './rows.ts';
import { type SpanSettings, spanSettings } from './settings.ts';
import { openSpanTrainer } from './trainer.ts';

const ids = z.array(z.int()).transform((values) => Int32Array.from(values));
const floats = z.array(z.number()).transform((values) => Float32Array.from(values));
const range = z.object({ from: z.int(), to: z.int() });
const row = z.object({
  ...{ name: z.string().default('row'), question: ids, context: ids, candidates: z.array(range).nullable() },
  target: range.extend({ type: z.enum(ANSWER_TYPES) }),
});
const guesses = z.object({ longs: z.array(z.int()), shorts: z.array(z.array(z.int())), probabilities: floats });
const expected = z
  .object({
    ...{ rows: z.array(row), spanHead: z.object({ weight: floats, bias: floats }) },
    ...{ losses: floats, windowLosses: floats, guesses: z.array(guesses) },
  })
  .parse(JSON.parse(readFileSync(join(import.meta.dirname, '../../fixtures/span.json'), 'utf8')));

const REFERENCE = {
  ...{ epochs: 8, learningRate: 5e-3, headLearningRate: 2e-2, weightDecay: 0.5, schedule: 'cosine', warmupShare: 0.25 },
  ...{ dropout: 0, questionTokens: 5, overlap: 8, answerTokens: 4, alignWindows: false },
};

/** The tiny BERT, with the reference's span head. */
async function writeCheckpoint(folder: string): Promise<void> {
  cpSync(join(modelFolder, 'config.json'), join(folder, 'config.json'));
  const file = openSafetensors(join(modelFolder, 'model.safetensors'));
  const { weight, bias } = expected.spanHead;
  const tensors = [
    ...file.names.map((name) => ({
      name: `bert.${name}`,
      shape: file.shapeOf(name),
      read: () => file.read(name).values,
    })),
    { name: 'qa_outputs.weight', shape: [2, weight.length / 2], read: () => weight },
    { name: 'qa_outputs.bias', shape: [2], read: () => bias },
  ];
  await writeSafetensors(join(folder, 'model.safetensors'), { tensors }).finally(() => file.close());
}

async function train(more: Partial<SpanSettings>, rows: readonly SpanRow[] = expected.rows) {
  const folder = mkdtempSync(join(tmpdir(), 'medalist-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  await writeCheckpoint(folder);
  const trainer = openSpanTrainer({
    ...{ modelFolder: folder, scratchFolder: folder, maxTokens: 24 },
    settings: spanSettings.parse({ ...REFERENCE, ...more }),
    frame: { ids: [1, 0, 2, 0, 2], typeIds: [0, 0, 0, 1, 1], question: 1, context: 3 },
    usedIds: rows.flatMap(({ question, context }) => [...question, ...context]),
  });
  const modelFile = join(folder, 'trained');
  let outputs: SpanOutput[] = [];
  try {
    const { history } = await trainer.fit({
      ...{ seed: 0, rows, modelFile, checkpointFile: join(folder, 'checkpoint'), signal: new AbortController().signal },
      onEvent: () => undefined,
      finish: async (predict) => void (outputs = await predict(rows)),
    });
    return { losses: Float32Array.from(history, ({ trainLoss }) => trainLoss), outputs, modelFile };
  } finally {
    trainer.close();
  }
}

function predictAfresh(modelFile: string): Promise<SpanOutput[]> {
  const model = loadSpanModel(modelFile);
  return model.predict(expected.rows).finally(() => model.close());
}

/** In the reference's layout. */
function listed({ longs, shorts, yes, no, noLong, noShort }: SpanOutput) {
  const best = shorts.slice(0, 3);
  return {
    ...{ longs: longs.map(({ candidate }) => candidate), shorts: best.map(({ from, to }) => [from, to]) },
    probabilities: [...[...longs, ...best].map(({ probability }) => probability), yes, no, noLong, noShort],
  };
}

const nearly = (own: Omit<ReturnType<typeof listed>, 'probabilities'> & { probabilities: ArrayLike<number> }) => ({
  ...own,
  probabilities: near(Float32Array.from(own.probabilities), 4),
});

beforeAll(async () => {
  await startEngine({ precision: 'fp32', xla: 'off' });
});

test.each([{}, { maxBatchTokens: 50 }])(
  'fine-tuning a checkpoint with a span head, and decoding, match the reference and leak nothing: %j',
  async (settings) => {
    const before = nativeTensorCount();
    const { losses, outputs, modelFile } = await train(settings);
    expect([...losses]).toEqual(near(expected.losses, 3));
    const windowLosses = outputs.flatMap((own) => own.losses.map(({ loss }) => loss)).sort((a, b) => a - b);
    expect(windowLosses).toEqual(near(expected.windowLosses, 3));
    expect(outputs.map(listed)).toEqual(expected.guesses.map(nearly));
    expect((await predictAfresh(modelFile)).map(listed)).toEqual(expected.guesses.map(nearly));
    expect(nativeTensorCount()).toBe(before);
  },
);

test('without answerless windows, the loss is the weighted mean of the others', async () => {
  // The schedule's first step has a rate of 0, so the prediction is that of the weights that gave the loss.
  const { losses, outputs } = await train({ epochs: 1, warmupShare: 1, answerWeight: 3 }, [at(expected.rows, 2)]);
  expect(at(outputs, 0).losses).toEqual([{ hasAnswer: true, loss: expect.closeTo(at(losses, 0) / 3, 4) as unknown }]);
});

test('a question without a valid span gets no guess', async () => {
  const first = at(expected.rows, 0);
  const empty = [{ candidates: [] }, { context: new Int32Array(0), candidates: null }];
  const { outputs } = await train({ epochs: 1 }, [first, ...empty.map((own) => ({ ...first, ...own, target: null }))]);
  const blank = { longs: [], shorts: [], yes: 0, no: 0, noLong: 1, noShort: 1, losses: [] };
  expect(outputs.slice(1)).toEqual([blank, blank]);
});

test('a model with frozen layers, an average and an adversary predicts from its file as it did in training', async () => {
  const settings = { epochs: 3, frozenLayers: 1, emaDecay: 0.5, adversary: 'awp', predictTokens: 32 } as const;
  const { outputs, modelFile } = await train({ ...settings, alignWindows: true });
  expect((await predictAfresh(modelFile)).map(listed)).toEqual(outputs.map(listed).map(nearly));
});

test('a step gives the same under XLA, and nearly so in bf16', async () => {
  const settings = { epochs: 3, encoderLayers: 1, adversary: 'fgm' } as const;
  const { losses } = await train(settings);
  await startEngine({ precision: 'fp32', xla: 'whole' });
  expect([...(await train(settings)).losses]).toEqual(near(losses, 3));
  await startEngine({ precision: 'bf16', xla: 'off' });
  expect([...(await train(settings)).losses]).toEqual(near(losses, 0));
});
