import { at, MedalistError } from '@medalist/core';
import { openEncoderWeights, openSafetensors, readEncoderConfig } from '@medalist/models';
import {
  type EpochSummary,
  fit,
  type FitJob,
  type FitResult,
  type PieceMarks,
  type Sequences,
  type TrainSettings,
  type WordPieces,
} from '@medalist/train';
import { EncoderFeed } from '../encoder-feed.ts';
import { fitToEncoder, startFrom, vocabularyFor } from '../fine-tuning.ts';
import type { Donors, Word } from './augment.ts';
import { TagModel } from './model.ts';
import { writeTagModel } from './model-file.ts';
import type { ClassCounts, TagRow } from './rows.ts';
import { isAugmented, type TagSettings } from './settings.ts';
import { pretrainedReader, withAddedToken } from './start.ts';
import { toTrainable } from './trainable.ts';
import { WindowList, windowSizes } from './windows.ts';

export interface TagTrainerOptions {
  modelFolder: string;
  settings: TagSettings;
  /** The length of a training window, special tokens included. */
  maxTokens: number;
  classes: ClassCounts;
  /** Training and test documents together. Jobs refer to them by index. */
  rows: readonly TagRow[];
  marks: PieceMarks;
  /** The classes that `swapShare` swaps, each with the entities to swap in. With none, the training rows give them. */
  swaps?: ReadonlyMap<number, readonly WordPieces[]>;
  scratchFolder: string;
}

export interface TagJob extends FitJob {
  validRows: readonly number[];
  testRows: readonly number[];
  /** Judges the validation rows' outputs; a higher score is better. */
  score(outputs: readonly Float32Array[]): { loss: number; score: number; headScores?: EpochSummary['headScores'] };
  /** A model that this trainer stored, to start from in place of the pretrained one. */
  startFile?: string | undefined;
  /** In place of the trainer's own. */
  loop?: Partial<TrainSettings>;
  /** Null stores no model. */
  modelFile: string | null;
}

/** Outputs are [words, outputs] for each document. */
export interface TagResult extends FitResult {
  validOutputs: Float32Array[];
  testOutputs: Float32Array[];
}

export interface TagTrainer {
  /** Trains a fresh copy of the model, stores it and predicts with it. */
  fit(job: TagJob): Promise<TagResult>;
  close(): void;
}

type Swaps = NonNullable<TagTrainerOptions['swaps']>;

/** The ids that augmenting can bring in: the mask, then every given entity's. They form no sequence. */
function idsOfAugmenting(maskId: number, swaps: Swaps): Sequences {
  const ids = Int32Array.from([maskId, ...[...swaps.values()].flat().flatMap((entity) => [...entity.ids])]);
  return { ids, typeIds: new Uint8Array(0), offsets: Int32Array.of(0) };
}

/** `ids` are those of all the entities, end to end. */
function toDonors(swaps: Swaps, ids: Int32Array): Donors {
  let next = 0;
  const toWords = (label: number, { wordEnds }: WordPieces) =>
    Array.from(wordEnds, (end, word): Word => {
      const own = ids.subarray(next, (next += end - (wordEnds[word - 1] ?? 0)));
      return { label, ids: own, share: 1, begins: word === 0, ends: word === wordEnds.length - 1 };
    });
  return new Map(Array.from(swaps, ([label, entities]) => [label, entities.map((entity) => toWords(label, entity))]));
}

export function openTagTrainer(options: TagTrainerOptions): TagTrainer {
  const { modelFolder, maxTokens, classes, rows, marks, scratchFolder } = options;
  const pretrainedConfig = readEncoderConfig(modelFolder);
  const { config, settings, note } = fitToEncoder(withAddedToken(pretrainedConfig, marks), options.settings);
  if (settings.maskPieces > 0 && marks.maskId === undefined) {
    throw new MedalistError('config', "This model's tokenizer has no mask token. Set maskPieces=0.");
  }
  const frame = { before: marks.before, after: marks.after };
  const sizes = windowSizes({ ...settings, maxTokens }, { positions: config.maxTokens, frame });
  const list = new WindowList(rows, frame);
  const trainingWindows = rows.map(({ labels }, row) => (labels ? list.add(row, sizes.training) : []));
  const predictionWindows = rows.map(({ isPredicted }, row) => (isPredicted ? list.add(row, sizes.prediction) : []));
  const toPredict = (some: readonly number[]) => some.map((row) => ({ row, windows: at(predictionWindows, row) }));

  const given: Swaps = options.swaps ?? new Map();
  const vocabulary = vocabularyFor([list.toSequences(), idsOfAugmenting(marks.maskId ?? 0, given)], config, settings);
  const [sequences, augmenting] = [at(vocabulary.inputs, 0), at(vocabulary.inputs, 1).ids];
  const feed = new EncoderFeed({ config: vocabulary.config, inputs: [sequences] });
  const data = { list, feed, sequences, rows, classes, settings };
  const augmentation = { maskId: at(augmenting, 0), swaps: toDonors(given, augmenting.subarray(1)) };
  const pretrained = openEncoderWeights(modelFolder, pretrainedConfig);

  async function train(model: TagModel, job: TagJob): Promise<TagResult> {
    const { validRows, testRows, signal } = job;
    const started = performance.now();
    // Augmented windows are never the same twice.
    const layerCount = isAugmented(settings) ? 0 : settings.frozenLayers;
    await feed.freeze([model.encoder], { ...job, layerCount, scratchFolder, maxBatchTokens: settings.maxBatchTokens });
    const freezingSeconds = (performance.now() - started) / 1000;

    const predict = (some: readonly number[]) => model.predict(data, { rows: toPredict(some), signal });
    let latest: Float32Array[] | undefined;
    const validate = async () => job.score((latest = await predict(validRows)));
    const trainWindows = job.trainRows.flatMap((row) => at(trainingWindows, row));
    if (trainWindows.length === 0) {
      throw new MedalistError('input', 'The documents to train on have no words. Add documents, or use fewer folds.');
    }
    const result = await fit(toTrainable(model, { ...data, ...augmentation, trainWindows }), {
      ...{ ...job, trainRows: trainWindows, settings: { ...settings, ...job.loop } },
      validate: validRows.length > 0 ? validate : undefined,
    });
    const kept = result.keptEpoch === result.history.length - 1 ? latest : undefined;
    return {
      ...{ ...result, trainSeconds: result.trainSeconds + freezingSeconds },
      ...{ validOutputs: kept ?? (await predict(validRows)), testOutputs: await predict(testRows) },
    };
  }

  async function fitFold(job: TagJob): Promise<TagResult> {
    if (note) job.onEvent({ kind: 'note', text: note });
    const earlier = job.startFile === undefined ? undefined : openSafetensors(job.startFile);
    let model: TagModel | undefined;
    try {
      const { valuesOf, toStore } = startFrom(
        vocabulary,
        earlier ? (name) => earlier.read(name).values : pretrainedReader(pretrained, config, marks),
      );
      model = new TagModel({ settings, classes, config: vocabulary.config, valuesOf: valuesOf(job.seed) });
      const result = await train(model, job);
      const description = { encoder: config, settings, classes, frame, window: sizes.prediction };
      if (job.modelFile !== null) await writeTagModel(job.modelFile, model.weights.map(toStore(config)), description);
      return result;
    } finally {
      model?.dispose();
      earlier?.close();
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
