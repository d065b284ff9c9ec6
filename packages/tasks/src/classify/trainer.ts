import { at } from '@medalist/core';
import { hasLabel, type Outputs, outputWidth, rowOf, type Truth, truthWidth } from '@medalist/data';
import { openEncoderWeights, readEncoderConfig } from '@medalist/models';
import { type EpochSummary, fit, type FitJob, type FitResult } from '@medalist/train';
import { EncoderFeed } from '../encoder-feed.ts';
import { fitToEncoder, startFrom, vocabularyFor } from '../fine-tuning.ts';
import { isAugmented, type TokenMarks } from './augment.ts';
import { EXIT_PREFIX, exitLayersOf } from './exits.ts';
import { chooseGroups } from './groups.ts';
import { checkLossSettings, type TrainedTarget } from './loss.ts';
import { ClassifyModel } from './model.ts';
import { writeModel } from './model-file.ts';
import type { ClassifyNetwork } from './network.ts';
import { fitScale, type LabelledRows } from './rows.ts';
import type { ClassifySettings } from './settings.ts';
import { type ScaledTarget, validationLoss, withScale } from './targets.ts';
import { toTrainable } from './trainable.ts';

export interface TrainerOptions {
  modelFolder: string;
  network: ClassifyNetwork;
  settings: ClassifySettings;
  targets: readonly TrainedTarget[];
  rows: LabelledRows;
  scratchFolder: string;
  /** For augmenting. Without them, any token may move or drop out. */
  marks?: TokenMarks | undefined;
}

export interface ClassifyJob extends FitJob {
  /** Empty for a refit. */
  validRows: readonly number[];
  testRows: readonly number[];
  /** In place of the rows' own, such as with pseudo-labels added. */
  truths?: readonly Truth[] | undefined;
  /** Scores each target's outputs for the validation rows; higher is better. `exits` has the same by layer. */
  score(
    outputs: readonly Outputs[],
    loss: number,
    exits: ReadonlyMap<number, readonly Outputs[]>,
  ): { score: number; headScores?: EpochSummary['headScores'] };
  /** Null stores no model. */
  modelFile: string | null;
}

export interface ClassifyResult extends FitResult {
  validOutputs: Outputs[];
  testOutputs: Outputs[];
}

export interface ClassifyTrainer {
  /** Trains a fresh copy of the pretrained model, stores it and predicts with it. */
  fit(job: ClassifyJob): Promise<ClassifyResult>;
  close(): void;
}

/** Our name for a weight in a pretrained checkpoint: every encoder starts from it, and so does a head's pooler. */
const pretrainedName = (name: string) => name.replace(EXIT_PREFIX, '').replace(/^(encoders\.\d+|head)\./, '');

export function openClassifyTrainer(options: TrainerOptions): ClassifyTrainer {
  const { modelFolder, network, targets, rows, scratchFolder } = options;
  const { marks = { special: new Set<number>(), clauseEnds: new Set<number>() } } = options;
  checkLossSettings(options.settings, targets);
  const pretrainedConfig = readEncoderConfig(modelFolder);
  const { config, settings, note } = fitToEncoder(pretrainedConfig, options.settings);
  const { frozenLayers, maxBatchTokens } = settings;
  exitLayersOf(settings, config.layerCount);
  const vocabulary = vocabularyFor(rows.inputs, config, settings);
  const feed = new EncoderFeed(vocabulary, rows.windowStarts);
  const data = { rows, feed };
  const pretrained = openEncoderWeights(modelFolder, pretrainedConfig);
  const { valuesOf, toStore } = startFrom(vocabulary, (name) =>
    pretrained.has(pretrainedName(name)) ? pretrained.read(pretrainedName(name)).values : undefined,
  );

  /** The weighted sum of the targets' mean losses. */
  function lossOf(outputs: readonly Outputs[], validRows: readonly number[], scaled: readonly ScaledTarget[]): number {
    return scaled.reduce((total, target, index) => {
      let [sum, count] = [0, 0];
      validRows.forEach((row, place) => {
        if (!hasLabel(target, at(rows.truths, index), row)) return;
        const truth = rowOf(at(rows.truths, index), row, truthWidth(target));
        sum += validationLoss(target, truth, rowOf(at(outputs, index), place, outputWidth(target)));
        count++;
      });
      return total + (at(targets, index).weight * sum) / Math.max(count, 1);
    }, 0);
  }

  async function train(
    model: ClassifyModel,
    scaled: readonly ScaledTarget[],
    job: ClassifyJob,
  ): Promise<FitResult & { validOutputs: Outputs[] }> {
    const { trainRows, validRows, signal, truths = rows.truths } = job;
    let latest: Outputs[] | undefined;
    async function validate() {
      const { outputs, exits } = await model.predictExits(data, validRows, { signal });
      latest = outputs;
      const validLoss = lossOf(outputs, validRows, scaled);
      return { loss: validLoss, ...job.score(outputs, validLoss, exits) };
    }
    const trained = targets.map((target, index) => ({ ...target, ...at(scaled, index) }));
    const trainable = toTrainable(model, { data, settings, targets: trained, truths, trainRows, marks });
    const result = await fit(trainable, { ...job, settings, validate: validRows.length > 0 ? validate : undefined });
    const kept = result.keptEpoch === result.history.length - 1 ? latest : undefined;
    return { ...result, validOutputs: kept ?? (await model.predict(data, validRows)) };
  }

  async function fitFold(job: ClassifyJob): Promise<ClassifyResult> {
    if (note) job.onEvent({ kind: 'note', text: note });
    const scaling = rows.features.map((column) => fitScale(column, job.trainRows));
    const scaled = targets.map((target, index) =>
      withScale(target, at(job.truths ?? rows.truths, index), job.trainRows),
    );
    const parts = { settings, targets: scaled, scaling, groupNames: chooseGroups(rows.groups, job.trainRows) };
    const model = new ClassifyModel({ ...parts, network, config: vocabulary.config, valuesOf: valuesOf(job.seed) });
    try {
      const started = performance.now();
      // Augmented rows are never the same twice.
      const layerCount = isAugmented(settings) ? 0 : frozenLayers;
      await feed.freeze(model.encoders, { ...job, layerCount, scratchFolder, maxBatchTokens });
      const freezingSeconds = (performance.now() - started) / 1000;
      const result = await train(model, scaled, job);
      const testOutputs = await model.predict(data, job.testRows, { signal: job.signal });
      if (job.modelFile !== null)
        await writeModel(job.modelFile, model.weights.map(toStore(config)), { ...parts, encoder: config });
      return { ...result, trainSeconds: result.trainSeconds + freezingSeconds, testOutputs };
    } finally {
      model.dispose();
    }
  }

  return {
    fit: fitFold,
    close() {
      feed.close();
      pretrained.close();
    },
  };
}
