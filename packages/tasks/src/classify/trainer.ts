import { at } from '@medalist/core';
import {
  type EncoderConfig,
  initialValues,
  openEncoderWeights,
  readEncoderConfig,
  type Weight,
  type WeightSpec,
} from '@medalist/models';
import { fit, type FitJob, type FitResult, UsedVocabulary } from '@medalist/train';
import { EncoderFeed } from '../encoder-feed.ts';
import { checkLossSettings, createLoss } from './loss.ts';
import { type ClassifyInput, ClassifyModel, isWordTable } from './model.ts';
import { writeModel } from './model-file.ts';
import type { ClassifyNetwork } from './network.ts';
import { type ClassifyRows, fitScaling } from './rows.ts';
import type { ClassifySettings } from './settings.ts';

export interface TrainerOptions {
  modelFolder: string;
  network: ClassifyNetwork;
  settings: ClassifySettings;
  labelNames: readonly string[];
  rows: ClassifyRows;
  scratchFolder: string;
}

export interface ClassifyJob extends FitJob {
  /** Empty for a refit. */
  validRows: readonly number[];
  testRows: readonly number[];
  /** Scores probabilities [validRows, labels]; higher is better. */
  score(probabilities: Float32Array): number;
  modelFile: string;
}

export interface ClassifyResult extends FitResult {
  validProbabilities: Float32Array;
  testProbabilities: Float32Array;
}

export interface ClassifyTrainer {
  /** Trains a fresh copy of the pretrained model, stores it and predicts with it. */
  fit(job: ClassifyJob): Promise<ClassifyResult>;
  close(): void;
}

/** Fits the settings to the pretrained encoder, so that one preset serves models of any depth. */
function fitToEncoder(pretrained: EncoderConfig, asked: ClassifySettings) {
  const { encoderLayers, dropout } = asked;
  const layerCount = Math.min(encoderLayers ?? Infinity, pretrained.layerCount);
  const frozenLayers = Math.min(asked.frozenLayers, layerCount - 1);
  const rates = dropout !== null && { hiddenDropout: dropout, attentionDropout: dropout };
  return { config: { ...pretrained, layerCount, ...rates }, settings: { ...asked, frozenLayers } };
}

/** Our name for a weight in a pretrained checkpoint: every encoder starts from it, and so does a head's pooler. */
const pretrainedName = ({ name }: WeightSpec) => name.replace(/^(encoders\.\d+|head)\./, '');

/** The smallest probability that counts in the log loss, which keeps it finite. */
const MIN_PROBABILITY = 1e-15;

export function openClassifyTrainer(options: TrainerOptions): ClassifyTrainer {
  const { modelFolder, network, labelNames, rows, scratchFolder } = options;
  const labelCount = labelNames.length;
  checkLossSettings(options.settings, labelNames);
  const pretrainedConfig = readEncoderConfig(modelFolder);
  const { config, settings } = fitToEncoder(pretrainedConfig, options.settings);
  const { frozenLayers, maxBatchTokens } = settings;
  const feed = new EncoderFeed(new UsedVocabulary(rows.inputs, config));
  const pretrained = openEncoderWeights(modelFolder, pretrainedConfig);
  const labelOf = (row: number) => at(rows.labels, row);

  const toStore = (weight: Weight) => {
    const { name, shape, variable } = weight;
    if (!isWordTable(weight)) return { name, shape, read: () => variable.save() };
    const read = () => feed.vocabulary.expandInto(pretrained.read(pretrainedName(weight)).values, variable.save());
    return { name, shape: [config.vocabSize, config.hiddenWidth], read };
  };

  async function train(
    model: ClassifyModel,
    job: ClassifyJob,
  ): Promise<FitResult & { validProbabilities: Float32Array }> {
    const { trainRows, validRows, signal } = job;
    const counts = labelNames.map(() => 0);
    for (const label of trainRows.map(labelOf)) if (label >= 0) counts[label] = at(counts, label) + 1;
    const loss = createLoss(settings, counts);

    let latest: Float32Array | undefined;
    async function validate() {
      const probabilities = (latest = await model.predict(validRows, signal));
      const logLoss = (row: number, index: number) =>
        -Math.log(Math.max(at(probabilities, index * labelCount + labelOf(row)), MIN_PROBABILITY));
      const total = validRows.reduce((sum, row, index) => sum + logLoss(row, index), 0);
      return { loss: total / validRows.length, score: job.score(probabilities) };
    }

    const result = await fit<ClassifyInput>(
      {
        weights: model.weights.filter(({ level = Infinity }) => frozenLayers === 0 || level > frozenLayers),
        lengths: feed.lengths,
        labelCount: (some) => some.filter((row) => labelOf(row) >= 0).length,
        describeRow: (row) => at(rows.rowIds, row),
        collate: (batch) => model.collate(batch),
        loss: (input, masks) => loss(model.forward(input, masks), input.labels),
      },
      { ...job, settings, validate: validRows.length > 0 ? validate : undefined },
    );
    const kept = result.keptEpoch === result.history.length - 1 ? latest : undefined;
    return { ...result, validProbabilities: kept ?? (await model.predict(validRows)) };
  }

  async function fitFold(job: ClassifyJob): Promise<ClassifyResult> {
    if (options.settings.encoderLayers !== null || options.settings.frozenLayers > 0) {
      const used = `Using ${config.layerCount} of the encoder's ${pretrainedConfig.layerCount} layers (encoderLayers)`;
      job.onEvent({ kind: 'note', text: `${used}, ${frozenLayers} of them frozen (frozenLayers).` });
    }
    const scaling = fitScaling(rows.features, job.trainRows);
    const valuesOf = (spec: WeightSpec) =>
      pretrained.has(pretrainedName(spec))
        ? pretrained.read(pretrainedName(spec)).values
        : initialValues(spec, job.seed);
    const model = new ClassifyModel({ network, settings, labelCount, scaling, rows, feed, valuesOf });
    try {
      const started = performance.now();
      await feed.freeze(model.encoders, { ...job, layerCount: frozenLayers, scratchFolder, maxBatchTokens });
      const freezingSeconds = (performance.now() - started) / 1000;
      const result = await train(model, job);
      const testProbabilities = await model.predict(job.testRows, job.signal);
      const description = { encoder: config, labelNames: [...labelNames], settings, scaling };
      await writeModel(job.modelFile, model.weights.map(toStore), description);
      return { ...result, trainSeconds: result.trainSeconds + freezingSeconds, testProbabilities };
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
