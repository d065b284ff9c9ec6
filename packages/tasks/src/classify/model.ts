import { at, MedalistError } from '@medalist/core';
import { type Outputs, outputWidth, rowOf } from '@medalist/data';
import { computeValues, type DropoutSource, noDropout, type Tensor, tf, withExecution } from '@medalist/engine';
import {
  createEncoder,
  encode,
  type Encoder,
  type EncoderConfig,
  type EncoderInput,
  type Reads,
  type Weight,
  type WeightSpec,
  WeightStore,
} from '@medalist/models';
import {
  type Batch,
  type BatchRunner,
  countTokens,
  createBatchRunner,
  planPrediction,
  sequencesOf,
} from '@medalist/train';
import type { EncoderFeed } from '../encoder-feed.ts';
import type { ClassifyNetwork, HeadInput, HeadOutput } from './network.ts';
import type { ClassifyRows, Scale } from './rows.ts';
import type { ClassifySettings } from './settings.ts';
import { type ScaledTarget, splitByTarget, toOutputs } from './targets.ts';

export interface ClassifyInput {
  encoders: EncoderInput[];
  features: Tensor[];
  groups: HeadInput['groups'];
  /** [sequences, sequences]: times the windows' logits, it gives each row's mean, followed by zeros. */
  windowShares: Tensor | undefined;
}

/** Rows, and the feed of their tokens. */
export interface FedRows {
  rows: ClassifyRows;
  feed: EncoderFeed;
}

interface Parts {
  network: ClassifyNetwork;
  settings: ClassifySettings;
  config: EncoderConfig;
  targets: readonly ScaledTarget[];
  /** One per feature. */
  scaling: readonly Scale[];
  groupNames: readonly string[];
  /** Each weight's first values. */
  valuesOf: (spec: WeightSpec) => Float32Array;
}

/** How many sequences a collated batch has room for. */
export const capacityOf = ({ encoders }: Pick<ClassifyInput, 'encoders'>) =>
  at(at(encoders, 0).layout.firstTokens.shape, 0);

/** Beyond these, calling each op from JavaScript costs less than the arithmetic. */
export const SHORT_LENGTHS = [16, 32, 64];

type Cell = [row: number, column: number, value: number];

/** Zeros, but for some cells. */
function matrixOf(cells: readonly Cell[], rowCount: number, columnCount: number): Tensor {
  const values = new Float32Array(rowCount * columnCount);
  for (const [row, column, value] of cells) values[row * columnCount + column] = value;
  return tf.tensor(values, [rowCount, columnCount]);
}

/** Encoders and a head. */
export class ClassifyModel {
  readonly encoders: Encoder[];
  private readonly parts: Parts;
  private readonly store: WeightStore;
  private readonly reads: Reads[];
  private readonly labelCount: number;
  private readonly head: (input: HeadInput) => HeadOutput;
  private readonly runner: BatchRunner<ClassifyInput>;

  constructor(parts: Parts) {
    const { network, settings, config, targets, scaling, groupNames, valuesOf } = parts;
    const store = new WeightStore(valuesOf);
    const labelCount = targets.reduce((sum, target) => sum + outputWidth(target), 0);
    const { pooling, classifierInit } = settings;
    this.parts = parts;
    this.store = store;
    this.labelCount = labelCount;
    this.reads = network.reads(pooling);
    this.encoders = this.reads.map((_, input) => createEncoder({ store, name: `encoders.${input}` }, config));
    const counts = { labelCount, featureCount: scaling.length, groupCount: groupNames.length };
    const options = { config, pooling, classifierInit, ...counts };
    this.head = network.createHead({ store, name: 'head' }, options);
    this.runner = createBatchRunner((input) => this.outputs(input));
  }

  get weights(): readonly Weight[] {
    return this.store.all;
  }

  collate({ rows, feed }: FedRows, batch: Batch): ClassifyInput {
    const { scaling, groupNames } = this.parts;
    if (this.reads.length !== rows.inputs.length || scaling.length !== rows.features.length) {
      throw new MedalistError(
        'config',
        `The model takes ${this.reads.length} inputs and ${scaling.length} features, ` +
          `but the rows have ${rows.inputs.length} and ${rows.features.length}.`,
      );
    }
    const encoders = feed.collate(batch);
    const capacity = capacityOf({ encoders });
    const windows = batch.rows.flatMap((row, place) =>
      sequencesOf([row], feed).map((_, __, all) => ({ row, place, share: 1 / all.length })),
    );
    const features = scaling.map(({ mean, deviation }, feature) => {
      const column = new Float32Array(capacity);
      column.set(windows.map(({ row }) => (at(at(rows.features, feature), row) - mean) / deviation));
      return tf.tensor(column, [capacity, 1]);
    });
    const groupCells = windows.flatMap(({ row }, window): Cell[] => {
      const group = groupNames.indexOf(rows.groups?.[row] ?? '');
      return group < 0 ? [] : [[window, group, 1]];
    });
    const shareCells = windows.map(({ place, share }, window): Cell => [place, window, share]);
    return {
      encoders,
      features,
      groups: groupNames.length > 0 ? matrixOf(groupCells, capacity, groupNames.length) : undefined,
      windowShares: feed.windowStarts && matrixOf(shareCells, capacity, capacity),
    };
  }

  forward({ encoders, features, groups, windowShares }: ClassifyInput, masks: DropoutSource): HeadOutput {
    const { frozenLayers, gradientCheckpointing: recompute } = this.parts.settings;
    const encoded = encoders.map((given, index) => {
      const encoder = at(this.encoders, index);
      const { layout } = given;
      const frozen = () => encode(encoder, given, { masks: noDropout, reads: 'tokens', layerCount: frozenLayers });
      const input = frozenLayers > 0 ? { layout, states: frozen(), layersDone: frozenLayers } : given;
      return { layout, states: encode(encoder, input, { masks, reads: at(this.reads, index), recompute }) };
    });
    const { logits, trained } = this.head({ encoded, features, groups, masks });
    // The loss sees only a row's mean, so a window without the evidence is not made to guess the label.
    const perRow = (perWindow: Tensor) => (windowShares ? tf.matMul(windowShares, perWindow) : perWindow);
    return { logits: perRow(logits), trained: trained.map((part) => ({ ...part, logits: perRow(part.logits) })) };
  }

  /** Each target's outputs for the rows `which`. A `small` job is too little work to record shapes of its own for. */
  async predict(
    data: FedRows,
    which: readonly number[],
    { signal, small = false }: { signal?: AbortSignal | undefined; small?: boolean } = {},
  ): Promise<Outputs[]> {
    const { targets, settings } = this.parts;
    const results = targets.map((target) => new Float32Array(which.length * outputWidth(target)));
    const placeOfRow = new Map(which.map((row, place) => [row, place]));
    const batches = planPrediction(which, data.feed, settings.maxBatchTokens);
    const collate = (batch: Batch) => this.collate(data, batch);
    const runSmall = (batch: Batch) => [batch, this.runSmall(data, batch)] as const;

    for await (const [batch, values] of small ? batches.map(runSmall) : this.runner.run(batches, { collate, signal })) {
      batch.rows.forEach((row, index) => {
        const own = rowOf(values, index, this.labelCount);
        if (!own.every(Number.isFinite)) {
          const id = at(data.rows.rowIds, row);
          throw new MedalistError(
            'training',
            `The prediction for row ${id} is not finite. Train with a lower learningRate.`,
          );
        }
        let start = 0;
        targets.map(outputWidth).forEach((width, target) => {
          at(results, target).set(own.subarray(start, (start += width)), (placeOfRow.get(row) ?? 0) * width);
        });
      });
    }
    return results;
  }

  dispose(): void {
    this.runner.dispose();
    this.store.dispose();
  }

  /** One short text is replayed in one of a few shapes, which nothing compiles. Anything else runs op by op. */
  private runSmall(data: FedRows, { rows, shapes }: Batch): Float32Array {
    const tokens = sequencesOf(rows, data.feed).length === 1 ? countTokens(rows, data.feed) : Infinity;
    const length = SHORT_LENGTHS.find((limit) => tokens <= limit);
    const shape = length && { tokenCount: length + 1, groups: [{ rowCount: 1, length }] };
    const batch = { rows, shapes: shape ? shapes.map(() => shape) : shapes };
    return withExecution({ replay: shape !== undefined, xla: 'off' }, () =>
      computeValues(() => this.runner.forward(this.collate(data, batch))),
    );
  }

  private outputs(input: ClassifyInput): Tensor {
    const { targets } = this.parts;
    const logits = splitByTarget(this.forward(input, noDropout).logits, targets);
    return tf.concat(
      targets.map((target, index) => toOutputs(target, at(logits, index))),
      1,
    );
  }
}
