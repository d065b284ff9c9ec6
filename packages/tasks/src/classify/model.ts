import { at, MedalistError } from '@medalist/core';
import { type Outputs, outputWidth, rowOf } from '@medalist/data';
import { computeValues, type DropoutSource, noDropout, type Tensor, tf, withExecution } from '@medalist/engine';
import {
  createEncoder,
  type Encoder,
  type EncoderConfig,
  type EncoderInput,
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
import type { Alteration, EncoderFeed } from '../encoder-feed.ts';
import { createExits, type Exits } from './exits.ts';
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

interface PredictOptions {
  signal?: AbortSignal | undefined;
  /** The job is too little work to record shapes of its own for. */
  small?: boolean;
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
  private readonly labelCount: number;
  private readonly exits: Exits;
  private readonly outputLayer: number;
  private readonly runner: BatchRunner<{ input: ClassifyInput; layers: readonly number[] }>;

  constructor(parts: Parts) {
    const { network, settings, config, targets, scaling, groupNames, valuesOf } = parts;
    const store = new WeightStore(valuesOf);
    const labelCount = targets.reduce((sum, target) => sum + outputWidth(target), 0);
    const { pooling, pooler, classifierInit, dropoutSamples, dropoutMerge } = settings;
    this.parts = parts;
    this.store = store;
    this.labelCount = labelCount;
    this.outputLayer = settings.outputLayer ?? config.layerCount;
    this.encoders = network
      .reads(pooling)
      .map((_, input) => createEncoder({ store, name: `encoders.${input}` }, config));
    const counts = { labelCount, featureCount: scaling.length, groupCount: groupNames.length };
    const head = { config, pooling, pooler, classifierInit, dropoutSamples, dropoutMerge, ...counts };
    this.exits = createExits(store, { network, encoders: this.encoders, settings, head });
    this.runner = createBatchRunner(({ input, layers }) => this.outputs(input, layers));
  }

  get weights(): readonly Weight[] {
    return this.store.all;
  }

  collate({ rows, feed }: FedRows, batch: Batch, alter?: Alteration): ClassifyInput {
    const { scaling, groupNames } = this.parts;
    if (this.encoders.length !== rows.inputs.length || scaling.length !== rows.features.length) {
      throw new MedalistError(
        'config',
        `The model takes ${this.encoders.length} inputs and ${scaling.length} features, ` +
          `but the rows have ${rows.inputs.length} and ${rows.features.length}.`,
      );
    }
    const encoders = feed.collate(batch, alter);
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

  /** The result of each exit, lowest first. */
  forward({ encoders, features, groups, windowShares }: ClassifyInput, masks: DropoutSource): HeadOutput[] {
    // The loss sees only a row's mean, so a window without the evidence is not made to guess the label.
    const perRow = (perWindow: Tensor) => (windowShares ? tf.matMul(windowShares, perWindow) : perWindow);
    return this.exits.run(encoders, { features, groups, masks }).map(({ logits, trained, vectors }) => ({
      logits: perRow(logits),
      trained: trained.map((part) => ({ ...part, logits: perRow(part.logits) })),
      vectors: vectors && { ...vectors, rows: perRow(vectors.rows) },
    }));
  }

  /** Each target's outputs for the rows `which`. */
  async predict(data: FedRows, which: readonly number[], options: PredictOptions = {}): Promise<Outputs[]> {
    return at(await this.predictAt(data, which, { ...options, layers: [this.outputLayer] }), 0);
  }

  /** The same, and by layer what every exit gives. */
  async predictExits(data: FedRows, which: readonly number[], options: PredictOptions) {
    const { layers } = this.exits;
    const all = await this.predictAt(data, which, { ...options, layers });
    const exits = new Map(layers.map((layer, index) => [layer, at(all, index)]));
    return { outputs: at(all, layers.indexOf(this.outputLayer)), exits };
  }

  dispose(): void {
    this.runner.dispose();
    this.store.dispose();
  }

  private async predictAt(
    data: FedRows,
    which: readonly number[],
    { signal, small = false, layers }: PredictOptions & { layers: readonly number[] },
  ): Promise<Outputs[][]> {
    const { targets, settings } = this.parts;
    const widths = targets.map(outputWidth);
    const results = layers.map(() => widths.map((width) => new Float32Array(which.length * width)));
    const placeOfRow = new Map(which.map((row, place) => [row, place]));
    const batches = planPrediction(which, data.feed, settings.maxBatchTokens);
    const collate = (batch: Batch) => ({ input: this.collate(data, batch), layers });
    const runSmall = (batch: Batch) => [batch, this.runSmall(data, batch, layers)] as const;
    for await (const [batch, values] of small ? batches.map(runSmall) : this.runner.run(batches, { collate, signal })) {
      batch.rows.forEach((row, index) => {
        const own = rowOf(values, index, layers.length * this.labelCount);
        if (!own.every(Number.isFinite)) {
          const id = at(data.rows.rowIds, row);
          throw new MedalistError(
            'training',
            `The prediction for row ${id} is not finite. Train with a lower learningRate.`,
          );
        }
        let start = 0;
        for (const result of results) {
          widths.forEach((width, target) => {
            at(result, target).set(own.subarray(start, (start += width)), (placeOfRow.get(row) ?? 0) * width);
          });
        }
      });
    }
    return results;
  }

  /** One short text is replayed in one of a few shapes, which nothing compiles. Anything else runs op by op. */
  private runSmall(data: FedRows, { rows, shapes }: Batch, layers: readonly number[]): Float32Array {
    const tokens = sequencesOf(rows, data.feed).length === 1 ? countTokens(rows, data.feed) : Infinity;
    const length = SHORT_LENGTHS.find((limit) => tokens <= limit);
    const shape = length && { tokenCount: length + 1, groups: [{ rowCount: 1, length }] };
    const batch = { rows, shapes: shape ? shapes.map(() => shape) : shapes };
    return withExecution({ replay: shape !== undefined, xla: 'off' }, () =>
      computeValues(() => this.runner.forward({ input: this.collate(data, batch), layers })),
    );
  }

  private outputs(input: ClassifyInput, layers: readonly number[]): Tensor {
    const { targets } = this.parts;
    const exits = this.forward(input, noDropout);
    const columns = layers.flatMap((layer) =>
      splitByTarget(at(exits, this.exits.layers.indexOf(layer)).logits, targets).map((logits, index) =>
        toOutputs(at(targets, index), logits),
      ),
    );
    return tf.concat(columns, 1);
  }
}
