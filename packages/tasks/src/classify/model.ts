import { at, MedalistError } from '@medalist/core';
import { type DropoutSource, noDropout, type Tensor, tf } from '@medalist/engine';
import {
  createEncoder,
  encode,
  type Encoder,
  type EncoderInput,
  type Reads,
  type Weight,
  type WeightSpec,
  WeightStore,
} from '@medalist/models';
import { type Batch, type BatchRunner, createBatchRunner, planPrediction } from '@medalist/train';
import type { EncoderFeed } from '../encoder-feed.ts';
import type { ClassifyNetwork, HeadInput, HeadOutput } from './network.ts';
import type { ClassifyRows, FeatureScaling } from './rows.ts';
import type { ClassifySettings } from './settings.ts';

export interface ClassifyInput {
  encoders: EncoderInput[];
  features: Tensor[];
  /** -1 on the shape's empty rows. */
  labels: Tensor;
}

interface Parts {
  network: ClassifyNetwork;
  settings: ClassifySettings;
  labelCount: number;
  scaling: FeatureScaling;
  rows: ClassifyRows;
  feed: EncoderFeed;
  /** Each weight's first values. Word embeddings come as the whole table. */
  valuesOf: (spec: WeightSpec) => Float32Array;
}

export const isWordTable = ({ name }: WeightSpec) => name.endsWith('.embeddings.words');

/** Encoders and a head, bound to the rows that they train on or predict. */
export class ClassifyModel {
  readonly encoders: Encoder[];
  private readonly parts: Parts;
  private readonly store: WeightStore;
  private readonly reads: Reads[];
  private readonly head: (input: HeadInput) => HeadOutput;
  private readonly runner: BatchRunner;

  constructor(parts: Parts) {
    const { network, settings, labelCount, scaling, rows, feed, valuesOf } = parts;
    const { config } = feed.vocabulary;
    this.parts = parts;
    this.reads = network.reads(settings.pooling);
    if (this.reads.length !== rows.inputs.length || scaling.length !== rows.features.length) {
      throw new MedalistError(
        'config',
        `The model takes ${this.reads.length} inputs and ${scaling.length} features, ` +
          `but the rows have ${rows.inputs.length} and ${rows.features.length}.`,
      );
    }
    const store = new WeightStore((spec) =>
      isWordTable(spec) ? feed.vocabulary.shrink(valuesOf(spec)) : valuesOf(spec),
    );
    this.store = store;
    this.encoders = this.reads.map((_, input) => createEncoder({ store, name: `encoders.${input}` }, config));
    const { pooling, classifierInit } = settings;
    const options = { config, pooling, classifierInit, labelCount, featureCount: scaling.length };
    this.head = network.createHead({ store, name: 'head' }, options);
    this.runner = createBatchRunner({
      collate: (batch) => this.collate(batch),
      forward: (input) => tf.softmax(this.forward(input, noDropout).logits),
    });
  }

  get weights(): readonly Weight[] {
    return this.store.all;
  }

  collate(batch: Batch): ClassifyInput {
    const { rows, scaling, feed } = this.parts;
    const encoders = feed.collate(batch);
    const rowCount = at(at(encoders, 0).layout.firstTokens.shape, 0);
    const column = (valueOf: (row: number) => number, empty: number) =>
      Array.from({ length: rowCount }, (_, index) =>
        index < batch.rows.length ? valueOf(at(batch.rows, index)) : empty,
      );
    const features = scaling.map(({ mean, deviation }, feature) =>
      tf.tensor(
        column((row) => (at(at(rows.features, feature), row) - mean) / deviation, 0),
        [rowCount, 1],
      ),
    );
    return {
      encoders,
      features,
      labels: tf.tensor1d(
        column((row) => at(rows.labels, row), -1),
        'int32',
      ),
    };
  }

  forward({ encoders, features }: ClassifyInput, masks: DropoutSource): HeadOutput {
    const { frozenLayers, gradientCheckpointing: recompute } = this.parts.settings;
    const encoded = encoders.map((given, index) => {
      const encoder = at(this.encoders, index);
      const { layout } = given;
      const frozen = () => encode(encoder, given, { masks: noDropout, reads: 'tokens', layerCount: frozenLayers });
      const input = frozenLayers > 0 ? { layout, states: frozen(), layersDone: frozenLayers } : given;
      return { layout, states: encode(encoder, input, { masks, reads: at(this.reads, index), recompute }) };
    });
    return this.head({ encoded, features, masks });
  }

  /** Class probabilities, [rows, labels] flattened. */
  async predict(rows: readonly number[], signal?: AbortSignal): Promise<Float32Array> {
    const { labelCount, feed, settings } = this.parts;
    const probabilities = new Float32Array(rows.length * labelCount);
    const placeOfRow = new Map(rows.map((row, place) => [row, place]));
    for await (const [batch, values] of this.runner.run(
      planPrediction(rows, feed.lengths, settings.maxBatchTokens),
      signal,
    )) {
      batch.rows.forEach((row, index) => {
        const own = values.subarray(index * labelCount, (index + 1) * labelCount);
        if (!own.every(Number.isFinite)) {
          const id = at(this.parts.rows.rowIds, row);
          throw new MedalistError(
            'training',
            `The prediction for row ${id} is not finite. Train with a lower learningRate.`,
          );
        }
        probabilities.set(own, (placeOfRow.get(row) ?? 0) * labelCount);
      });
    }
    return probabilities;
  }

  dispose(): void {
    this.runner.dispose();
    this.store.dispose();
  }
}
