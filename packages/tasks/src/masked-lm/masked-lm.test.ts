import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { at, createRandom, normal } from '@medalist/core';
import {
  type EngineOptions,
  gradientsOf,
  nativeTensorCount,
  startEngine,
  type Tensor,
  tf,
  Variable,
  withExecution,
} from '@medalist/engine';
import { crossEntropy } from '@medalist/losses';
import { sequenceOf, type Sequences } from '@medalist/train';
import fc from 'fast-check';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { near, stored } from '../../fixtures/references.ts';
import { PairDrawer } from './next-sentence.ts';
import type { Masking } from './rows.ts';
import { type MaskedLmSettings, maskedLmSettings } from './settings.ts';
import { tokenLoss } from './token-loss.ts';
import { type MaskedLmJob, trainMaskedLm } from './trainer.ts';

const modelFolder = join(import.meta.dirname, '../../fixtures/masked-lm');
const reference = (name: string) => stored(join(modelFolder, 'reference.safetensors'), name);
const ROWS = z
  .array(z.object({ ids: z.array(z.int()), typeIds: z.array(z.int()), label: z.int() }))
  .parse(JSON.parse(readFileSync(join(modelFolder, 'rows.json'), 'utf8')));
const ALL = [...ROWS.keys()];
const MASK_ID = 4;
const COMPARED = [
  ...['embeddings.words', 'layers.1.feedForward.input.weight', 'pooler.weight', 'nextSentence.weight'],
  ...['maskedLm.transform.weight', 'maskedLm.norm.scale', 'maskedLm.bias'],
];
const REFERENCE_SETTINGS = {
  ...{ pretrainEpochs: 6, pretrainLearningRate: 2e-2, pretrainWarmupShare: 0.2 },
  ...{ pretrainWeightDecay: 0.5, pretrainDropout: 0 },
};

function toSequences(rows: readonly { ids: number[]; typeIds?: number[] }[]): Sequences {
  let end = 0;
  return {
    ids: Int32Array.from(rows.flatMap(({ ids }) => ids)),
    typeIds: Uint8Array.from(rows.flatMap(({ ids, typeIds = ids.map(() => 0) }) => typeIds)),
    offsets: Int32Array.from([0, ...rows.map(({ ids }) => (end += ids.length))]),
  };
}

function maskAt(ids: Int32Array, positions: number[]) {
  return { ids: ids.map((id, position) => (positions.includes(position) ? MASK_ID : id)), positions };
}

const thirds = (ids: Int32Array) => [...ids.keys()].filter((position) => at(ids, position) % 3 === 0);
const givenMasks: Masking = {
  count: (ids) => thirds(ids).length,
  apply: (ids) => maskAt(ids, thirds(ids)),
  limit: (tokenCount) => tokenCount,
};
const drawnMasks: Masking = {
  count: () => 1,
  apply: (ids, random) => maskAt(ids, [Math.floor(random() * ids.length)]),
  limit: (_, rowCount) => rowCount,
};

function scratchFile(): string {
  const folder = mkdtempSync(join(tmpdir(), 'medalist-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, 'checkpoint');
}

async function pretrain(settings: Partial<MaskedLmSettings>, more: Partial<MaskedLmJob> = {}) {
  const models = new Map<number | null, Map<string, Float32Array>>();
  const result = await trainMaskedLm({
    ...{ modelFolder, rows: { sequences: toSequences(ROWS) }, trainRows: ALL, validRows: ALL, masking: givenMasks },
    ...{ seed: 1, checkpointFile: scratchFile(), signal: new AbortController().signal, onEvent: () => undefined },
    settings: maskedLmSettings.parse({ ...REFERENCE_SETTINGS, ...settings }),
    store({ read, names = [] }, step) {
      models.set(step, new Map(names.map((name) => [name, read(name)])));
      return Promise.resolve();
    },
    ...more,
  });
  return { ...result, models, losses: result.history.map(({ trainLoss }) => trainLoss) };
}

/** Gives each pair the label that the reference has for it. */
function fixPairs(): void {
  const sequences = toSequences(ROWS);
  vi.spyOn(PairDrawer.prototype, 'hasLabel').mockImplementation((row) => at(ROWS, row).label >= 0);
  vi.spyOn(PairDrawer.prototype, 'draw').mockImplementation((row) => ({
    ...sequenceOf(sequences, row),
    label: at(ROWS, row).label,
  }));
  onTestFinished(() => void vi.restoreAllMocks());
}

beforeEach(async () => {
  await startEngine({ precision: 'fp32', xla: 'off' });
});

test.each<[Partial<MaskedLmSettings> & Pick<MaskedLmSettings, 'pretrainTask'>, EngineOptions['xla']]>([
  [{ pretrainTask: 'none' }, 'off'],
  [{ pretrainTask: 'nsp', maxBatchTokens: 16, gradientCheckpointing: true }, 'off'],
  [{ pretrainTask: 'simcse', maxBatchTokens: 16 }, 'off'],
  [{ pretrainTask: 'simcse' }, 'whole'],
])('six steps of %j with xla %s agree with Transformers', async (settings, xla) => {
  await startEngine({ precision: 'fp32', xla });
  fixPairs();
  const task = settings.pretrainTask;
  const { losses, history, models } = await pretrain(settings);
  expect(losses).toEqual(near(reference(`${task}.losses`), 3));
  expect([history.at(-1)?.validLoss, history.at(-1)?.validScore]).toEqual(near(reference(`${task}.validation`), 3));
  for (const name of COMPARED) {
    expect([...(models.get(null)?.get(name) ?? [])], name).toEqual(near(reference(`${task}.${name}`), 3));
  }
});

test.each(['nsp', 'simcse'] as const)('%s in bf16 stays near Transformers', async (pretrainTask) => {
  await startEngine({ precision: 'bf16', xla: 'off' });
  fixPairs();
  const { losses } = await pretrain({ pretrainTask });
  const gaps = reference(`${pretrainTask}.losses`).map((loss, step) => Math.abs(at(losses, step) / loss - 1));
  expect(Math.max(...gaps)).toBeLessThan(0.02);
});

test("SimCSE's two views have dropout masks of their own", async () => {
  // With no token masked, the loss is SimCSE's alone. Of two equal views a row's own is the nearest, so it is below log 5.
  const masking = { ...drawnMasks, count: () => 0, apply: (ids: Int32Array) => maskAt(ids, []) };
  const { losses } = await pretrain(
    { pretrainTask: 'simcse', pretrainDropout: 0.6, pretrainLearningRate: 1e-9 },
    { masking, validRows: [] },
  );
  expect(Math.max(...losses)).toBeGreaterThan(Math.log(ROWS.length));
});

test('a resume with new masks, pairs and dropout at each step changes no bit, and leaves no tensor', async () => {
  const settings = {
    pretrainTask: 'nsp',
    pretrainOptimiser: 'lamb',
    pretrainDropout: 0.2,
    pretrainBatchRows: 2,
  } as const;
  const secondSides = ROWS.map(({ ids }) => ({ position: ids.length - 2, length: 1 }));
  const job = { masking: drawnMasks, rows: { sequences: toSequences(ROWS), secondSides } };
  const whole = await pretrain({ ...settings, pretrainSaveSteps: [7] }, job);
  expect([...whole.models.keys()]).toEqual([7, null]);
  expect(whole.models.get(7)).not.toEqual(whole.models.get(null));

  const tensors = nativeTensorCount();
  const controller = new AbortController();
  const resumable = { ...job, checkpointFile: scratchFile() };
  const onEvent: MaskedLmJob['onEvent'] = (event) => {
    if (event.kind === 'step' && event.step === 4) controller.abort(new Error('stopped'));
  };
  await expect(pretrain(settings, { ...resumable, signal: controller.signal, onEvent })).rejects.toThrow('stopped');
  const resumed = await pretrain({ ...settings, pretrainSaveSteps: [2, 7] }, resumable);
  expect(resumed.models).toEqual(whole.models);
  expect(resumed.losses).toEqual(whole.losses);
  expect(nativeTensorCount()).toBe(tensors);
});

test.each([{ replay: false }, { xla: 'fused' }] as const)('the token loss is cross-entropy under %j', (mode) => {
  const random = createRandom(0);
  const draw = (shape: number[]) =>
    Variable.create(
      shape,
      Float32Array.from({ length: tf.util.sizeFromShape(shape) }, () => 5 * normal(random)),
    );
  // Large enough to be compiled.
  const [scores, bias] = [draw([70, 1000]), draw([1000])];
  onTestFinished(() => [scores, bias].forEach((variable) => variable.dispose()));
  tf.tidy(() => {
    const labels = tf.tensor1d(Int32Array.from({ length: 70 }, (_, slot) => (slot < 60 ? slot * 13 : -1)));
    const differentiate = (losses: () => Tensor) => {
      const { value, gradients } = gradientsOf([scores, bias], () => tf.mean(tf.square(losses())));
      return [value, ...gradients];
    };
    const expected = differentiate(() => crossEntropy(tf.add(scores.value(), bias.value()), labels));
    const actual = withExecution(mode, () =>
      differentiate(() => tokenLoss({ scores: scores.value(), bias: bias.value(), labels })),
    );
    actual.forEach((tensor, index) => {
      const largest = (x: Tensor) => at(tf.max(tf.abs(x)).dataSync(), 0);
      expect(largest(tf.sub(tensor, at(expected, index)))).toBeLessThan(1e-4 * largest(at(expected, index)));
    });
  });
});

test("a pair is labelled foreign exactly when it has another training row's second text", () => {
  const labels: number[] = [];
  const property = fc.property(
    fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 2 }),
    fc.nat(),
    (lengths, seed) => {
      const rows = lengths.map((length, row) => ({ ids: [-1, row, ...Array<number>(length).fill(row), -2] }));
      const secondSides = lengths.map((length) => ({ position: 2, length }));
      const trainRows = [...rows.keys()].slice(1);
      const sequences = toSequences(rows);
      const drawer = new PairDrawer({ sequences, secondSides }, trainRows);
      for (const row of trainRows) {
        const { ids, label } = drawer.draw(row, createRandom(seed, row));
        const donor = at(ids, 2);
        const hasTwin = trainRows.some((other) => other !== row && lengths[other] === lengths[row]);
        expect(label).toBe(hasTwin ? Number(donor !== row) : -1);
        expect(trainRows).toContain(donor);
        expect([...ids]).toEqual(at(rows, donor).ids.with(1, row));
        if (hasTwin) labels.push(label);
      }
      expect(sequences).toEqual(toSequences(rows));
    },
  );
  fc.assert(property, { seed: 1 });
  expect(labels.filter((label) => label === 1).length / labels.length).toBeCloseTo(0.5, 1);
});
