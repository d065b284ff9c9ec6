import { at } from '@medalist/core';
import { hasLabel, type Outputs, outputWidth, rowOf, truthWidth } from '@medalist/data';
import {
  type EncoderConfig,
  initialValues,
  openEncoderWeights,
  readEncoderConfig,
  type Weight,
  type WeightSpec,
} from '@medalist/models';
import { type EpochSummary, fit, type FitJob, type FitResult, UsedVocabulary } from '@medalist/train';
import { EncoderFeed } from '../encoder-feed.ts';
import { chooseGroups } from './groups.ts';
import { checkLossSettings, createLoss, type TrainedTarget } from './loss.ts';
import { capacityOf, type ClassifyInput, ClassifyModel } from './model.ts';
import { writeModel } from './model-file.ts';
import type { ClassifyNetwork } from './network.ts';
import { fitScale, type LabelledRows } from './rows.ts';
import type { ClassifySettings } from './settings.ts';
import { type ScaledTarget, type TruthTensors, truthTensors, validationLoss, withScale } from './targets.ts';

export interface TrainerOptions {
  modelFolder: string;
  network: ClassifyNetwork;
  settings: ClassifySettings;
  targets: readonly TrainedTarget[];
  rows: LabelledRows;
  scratchFolder: string;
}

export interface ClassifyJob extends FitJob {
  /** Empty for a refit. */
  validRows: readonly number[];
  testRows: readonly number[];
  /** Scores each target's outputs for the validation rows; higher is better. */
  score(outputs: readonly Outputs[], loss: number): { score: number; headScores?: EpochSummary['headScores'] };
  modelFile: string;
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

const isWordTable = ({ name }: WeightSpec) => name.endsWith('.embeddings.words');

export function openClassifyTrainer(options: TrainerOptions): ClassifyTrainer {
  const { modelFolder, network, targets, rows, scratchFolder } = options;
  const { truths } = rows;
  checkLossSettings(options.settings, targets);
  const pretrainedConfig = readEncoderConfig(modelFolder);
  const { config, settings } = fitToEncoder(pretrainedConfig, options.settings);
  const { frozenLayers, maxBatchTokens } = settings;
  const vocabulary = new UsedVocabulary(rows.inputs, config);
  const feed = new EncoderFeed(vocabulary, rows.windowStarts);
  const data = { rows, feed };
  const pretrained = openEncoderWeights(modelFolder, pretrainedConfig);
  const isLabelled = (target: number, row: number) => hasLabel(at(targets, target), at(truths, target), row);

  const toStore = (weight: Weight) => {
    const { name, shape, variable } = weight;
    if (!isWordTable(weight)) return { name, shape, read: () => variable.save() };
    const read = () => vocabulary.expandInto(pretrained.read(pretrainedName(weight)).values, variable.save());
    return { name, shape: [config.vocabSize, config.hiddenWidth], read };
  };

  /** The weighted sum of the targets' mean losses. */
  function lossOf(outputs: readonly Outputs[], validRows: readonly number[], scaled: readonly ScaledTarget[]): number {
    return scaled.reduce((total, target, index) => {
      let [sum, count] = [0, 0];
      validRows.forEach((row, place) => {
        if (!isLabelled(index, row)) return;
        const truth = rowOf(at(truths, index), row, truthWidth(target));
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
    const { trainRows, validRows, signal } = job;
    const loss = createLoss(targets, settings, { truths, trainRows });

    let latest: Outputs[] | undefined;
    async function validate() {
      latest = await model.predict(data, validRows, { signal });
      const validLoss = lossOf(latest, validRows, scaled);
      return { loss: validLoss, ...job.score(latest, validLoss) };
    }

    const result = await fit<{ input: ClassifyInput; known: TruthTensors[] }>(
      {
        weights: model.weights.filter(({ level = Infinity }) => frozenLayers === 0 || level > frozenLayers),
        lengths: feed.lengths,
        windowStarts: feed.windowStarts,
        labelCounts: (some) => targets.map((_, index) => some.filter((row) => isLabelled(index, row)).length),
        describeRow: (row) => at(rows.rowIds, row),
        collate(batch) {
          const input = model.collate(data, batch);
          const place = { rows: batch.rows, rowCount: capacityOf(input) };
          return { input, known: scaled.map((target, index) => truthTensors(target, at(truths, index), place)) };
        },
        loss: ({ input, known }, masks) => loss(model.forward(input, masks), known),
      },
      { ...job, settings, validate: validRows.length > 0 ? validate : undefined },
    );
    const kept = result.keptEpoch === result.history.length - 1 ? latest : undefined;
    return { ...result, validOutputs: kept ?? (await model.predict(data, validRows)) };
  }

  async function fitFold(job: ClassifyJob): Promise<ClassifyResult> {
    if (options.settings.encoderLayers !== null || options.settings.frozenLayers > 0) {
      const used = `Using ${config.layerCount} of the encoder's ${pretrainedConfig.layerCount} layers (encoderLayers)`;
      job.onEvent({ kind: 'note', text: `${used}, ${frozenLayers} of them frozen (frozenLayers).` });
    }
    const scaling = rows.features.map((column) => fitScale(column, job.trainRows));
    const scaled = targets.map((target, index) => withScale(target, at(truths, index), job.trainRows));
    function valuesOf(spec: WeightSpec): Float32Array {
      if (!pretrained.has(pretrainedName(spec))) return initialValues(spec, job.seed);
      const { values } = pretrained.read(pretrainedName(spec));
      return isWordTable(spec) ? vocabulary.shrink(values) : values;
    }
    const parts = { settings, targets: scaled, scaling, groupNames: chooseGroups(rows.groups, job.trainRows) };
    const model = new ClassifyModel({ ...parts, network, config: vocabulary.config, valuesOf });
    try {
      const started = performance.now();
      await feed.freeze(model.encoders, { ...job, layerCount: frozenLayers, scratchFolder, maxBatchTokens });
      const freezingSeconds = (performance.now() - started) / 1000;
      const result = await train(model, scaled, job);
      const testOutputs = await model.predict(data, job.testRows, { signal: job.signal });
      await writeModel(job.modelFile, model.weights.map(toStore), { ...parts, encoder: config });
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
