import { at, createRandom, type Random } from '@medalist/core';
import {
  type EncoderConfig,
  type EncoderSource,
  type EncoderWeights,
  initialValues,
  openEncoderWeights,
  readEncoderConfig,
  type Weight,
  type WeightSpec,
  WeightStore,
} from '@medalist/models';
import {
  type Batch,
  checkFits,
  createBatchRunner,
  fit,
  type FitJob,
  type FitResult,
  lengthsOf,
  planPrediction,
  sequenceOf,
} from '@medalist/train';
import { collateMasked } from './collate.ts';
import { createMaskedLmNetwork, ENCODER_SCOPE, type MaskedLmInput } from './network.ts';
import { PairDrawer } from './next-sentence.ts';
import type { MaskedLmRows, Masking } from './rows.ts';
import { loopSettings, type MaskedLmSettings } from './settings.ts';

export interface MaskedLmJob extends FitJob {
  /** The weights to start from. A head that they lack starts at random. */
  modelFolder: string;
  rows: MaskedLmRows;
  /** Scored after each epoch, always under the same masks. The score is the share of masked tokens found. */
  validRows?: readonly number[];
  settings: MaskedLmSettings;
  masking: Masking;
  /** Is given the model after each of `pretrainSaveSteps`, and with null at the end. */
  store?: (model: EncoderSource, step: number | null) => Promise<void>;
}

/** A weight's name in a model's folder. */
const storedName = ({ name }: WeightSpec) => name.replace(`${ENCODER_SCOPE}.`, '');

/** The live weights, and whichever heads of the start were not trained. */
function currentModel(weights: readonly Weight[], start: EncoderWeights, config: EncoderConfig): EncoderSource {
  const live = new Map(weights.map((weight) => [storedName(weight), weight.variable]));
  return {
    config,
    names: [...new Set([...live.keys(), ...start.names])],
    read: (name) => live.get(name)?.save() ?? start.read(name).values,
  };
}

/** Trains a model to fill in masked tokens, with new masks at every step. */
export async function trainMaskedLm(job: MaskedLmJob): Promise<FitResult> {
  const { modelFolder, rows, masking, trainRows, validRows = [], settings, seed, signal } = job;
  const { pretrainTask: task, pretrainDropout: rate } = settings;
  const config = readEncoderConfig(modelFolder);
  checkFits(rows.sequences, config);
  const sizes = { lengths: [lengthsOf(rows.sequences)] };
  const maskCounts = at(sizes.lengths, 0).map((_, row) => masking.count(sequenceOf(rows.sequences, row).ids));
  const countMasks = (some: readonly number[]) => some.reduce((sum, row) => sum + at(maskCounts, row), 0);
  const pairs = new PairDrawer(rows, trainRows);

  function collate(batch: Batch, random: Random, secondLoss = task): MaskedLmInput {
    const sequences = batch.rows.map((row, place) =>
      secondLoss === 'nsp' ? pairs.draw(row, random) : { ...sequenceOf(rows.sequences, row), label: place },
    );
    const shape = at(batch.shapes, 0);
    return collateMasked(sequences, { config, masking, shape, random, secondLoss });
  }

  function labelCounts(some: readonly number[]): number[] {
    if (task === 'none') return [countMasks(some)];
    return [countMasks(some), task === 'nsp' ? some.filter((row) => pairs.hasLabel(row)).length : some.length];
  }

  const start = openEncoderWeights(modelFolder, config);
  const store = new WeightStore((spec) =>
    start.has(storedName(spec)) ? start.read(storedName(spec)).values : initialValues(spec, seed),
  );
  const rates = rate !== null && { hiddenDropout: rate, attentionDropout: rate };
  const network = createMaskedLmNetwork(store, { ...config, ...rates }, settings);
  const runner = createBatchRunner((input: MaskedLmInput) => network.judge(input));
  const model = currentModel(store.all, start, config);
  // A family whose head has no biases could not store them, so they stay at zero.
  const hasNoPlace = ({ name }: Weight) =>
    name.startsWith('maskedLm.') && start.has('maskedLm.bias') && !start.has(name);

  async function validate() {
    const random = createRandom(seed, 'held-out masks');
    // The size of a pass would otherwise decide which row gets which masks.
    const batches = planPrediction(validRows, sizes, null);
    let [lossSum, found] = [0, 0];
    for await (const [, sums] of runner.run(batches, { collate: (batch) => collate(batch, random, 'none'), signal })) {
      lossSum += at(sums, 0);
      found += at(sums, 1);
    }
    const count = Math.max(countMasks(validRows), 1);
    return { loss: lossSum / count, score: found / count };
  }

  try {
    const result = await fit<MaskedLmInput>(
      {
        ...{ ...sizes, labelCounts, collate },
        weights: store.all.filter((weight) => !hasNoPlace(weight)),
        describeRow: (row) => String(row + 1),
        loss: (input, masks) => network.loss(input, masks),
      },
      {
        ...job,
        settings: loopSettings(settings),
        validate: validRows.length > 0 ? validate : undefined,
        async afterStep(step) {
          if (settings.pretrainSaveSteps.includes(step)) await job.store?.(model, step);
        },
      },
    );
    await job.store?.(model, null);
    return result;
  } finally {
    runner.dispose();
    store.dispose();
    start.close();
  }
}
