import { at, MedalistError } from '@medalist/core';
import { type DropoutSource, noDropout, type Tensor } from '@medalist/engine';
import {
  type Encoder,
  type EncoderConfig,
  type EncoderInput,
  type Weight,
  type WeightSpec,
  WeightStore,
} from '@medalist/models';
import { type Batch, type BatchRunner, createBatchRunner, planPrediction } from '@medalist/train';
import { createClassifier } from '../classifier.ts';
import type { EncoderFeed } from '../encoder-feed.ts';
import { createTokenStates } from '../token-states.ts';
import { toProbabilities } from './loss.ts';
import { type ClassCounts, outputWidthOf } from './rows.ts';
import type { TagSettings } from './settings.ts';
import { type WindowList, WordMeans } from './windows.ts';

/** The prefix of the encoder's weights. */
export const ENCODER = 'encoder';

interface Parts {
  settings: TagSettings;
  config: EncoderConfig;
  classes: ClassCounts;
  valuesOf: (spec: WeightSpec) => Float32Array;
}

/** Windows, and the feed of their tokens. */
export interface FedWindows {
  list: WindowList;
  feed: EncoderFeed;
}

interface PredictJob {
  /** The documents to predict, each with the indices of its windows. */
  rows: readonly { row: number; windows: readonly number[] }[];
  signal?: AbortSignal | undefined;
  /** The job is too little work to record shapes for. */
  small?: boolean;
}

/** An encoder, any recurrent layers, and a linear layer over every token. */
export class TagModel {
  readonly encoder: Encoder;
  /** [tokens, outputs] */
  readonly logits: (input: EncoderInput, masks: DropoutSource) => Tensor;
  private readonly parts: Parts;
  private readonly store: WeightStore;
  private readonly runner: BatchRunner<EncoderInput>;

  constructor(parts: Parts) {
    const { settings, config, classes, valuesOf } = parts;
    const store = new WeightStore(valuesOf);
    this.parts = parts;
    this.store = store;
    const { encoder, statesOf } = createTokenStates({ store, name: ENCODER }, config, settings);
    this.encoder = encoder;
    const sizes = { config, labelCount: outputWidthOf(classes), featureCount: 0 };
    const classify = createClassifier({ store, name: 'classifier' }, { ...settings, ...sizes });
    this.logits = (input, masks) => classify(statesOf(input, masks), [], masks);
    this.runner = createBatchRunner((input) => toProbabilities(this.logits(input, noDropout), classes));
  }

  get weights(): readonly Weight[] {
    return this.store.all;
  }

  /** [words, outputs] for each of the documents. */
  async predict({ list, feed }: FedWindows, { rows, signal, small = false }: PredictJob): Promise<Float32Array[]> {
    const width = outputWidthOf(this.parts.classes);
    const means = new Map(rows.map(({ row }) => [row, new WordMeans(at(list.documents, row), width)]));
    const wanted = rows.flatMap(({ windows }) => windows);
    const batches = planPrediction(wanted, feed, this.parts.settings.maxBatchTokens);
    const collate = (batch: Batch) => at(feed.collate(batch), 0);
    for await (const [batch, values] of this.runner.run(batches, { collate, signal, opByOp: small })) {
      let start = 0;
      for (const index of batch.rows) {
        const window = at(list.windows, index);
        means.get(window.row)?.add(window, values.subarray((start + list.frame.before.length) * width));
        start += at(at(feed.lengths, 0), index);
      }
    }
    const results = Array.from(means.values(), (own) => own.means());
    if (results.every((values) => values.every(Number.isFinite))) return results;
    throw new MedalistError('training', 'A prediction is not finite. Train with a lower learningRate.');
  }

  dispose(): void {
    this.runner.dispose();
    this.store.dispose();
  }
}
