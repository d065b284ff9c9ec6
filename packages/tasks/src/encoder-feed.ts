import { at } from '@medalist/core';
import { noDropout, tf } from '@medalist/engine';
import {
  createLayout,
  encode,
  type Encoder,
  type EncoderConfig,
  type EncoderInput,
  type LayoutShape,
  type TokenIds,
  tokenTensors,
} from '@medalist/models';
import {
  type Batch,
  countTokens,
  createBatchRunner,
  type FitJob,
  FrozenStates,
  lengthsOf,
  planPrediction,
  sequenceOf,
  sequencesOf,
  type Sequences,
  type Sizes,
} from '@medalist/train';

interface FreezeJob extends Pick<FitJob, 'signal' | 'onEvent'> {
  layerCount: number;
  scratchFolder: string;
  maxBatchTokens: number | null;
  /** What shares the states, for the note. By default, folds. */
  serves?: 'folds' | 'epochs';
}

interface Frozen {
  layersDone: number;
  states: FrozenStates[];
}

/** Changes one sequence of a row, and never lengthens it. `sequence` is its index in its input. */
export type Alteration = (tokens: TokenIds, place: { row: number; input: number; sequence: number }) => TokenIds;

/** Fewer tokens than this do not win back the time that recording and compiling their shape takes. */
export const MIN_RECORDED_TOKENS = 8192;

const SECONDS_BETWEEN_NOTES = 30;

/** Turns rows into what their encoders take: token ids, or the frozen layers' states once those are computed. */
export class EncoderFeed implements Sizes {
  readonly lengths: Int32Array[];
  readonly windowStarts: Int32Array | undefined;
  private readonly config: EncoderConfig;
  private readonly inputs: readonly Sequences[];
  private frozen: Frozen | undefined;

  constructor({ config, inputs }: { config: EncoderConfig; inputs: readonly Sequences[] }, windowStarts?: Int32Array) {
    this.config = config;
    this.inputs = inputs;
    this.lengths = inputs.map(lengthsOf);
    this.windowStarts = windowStarts;
  }

  /** `alter` has no say once the feed is frozen. */
  collate({ rows, shapes }: Batch, alter: Alteration = (tokens) => tokens): EncoderInput[] {
    return shapes.map((shape, input) => {
      if (this.frozen) return this.frozenInput(sequencesOf(rows, this), shape, { ...this.frozen, input });
      const sequences = rows.flatMap((row) =>
        sequencesOf([row], this).map((sequence) => alter(this.tokensOf(input, sequence), { row, input, sequence })),
      );
      return this.tokenInput(sequences, shape);
    });
  }

  /** Runs the first layers of each encoder over every sequence, unless that is done or the disk has no room. */
  async freeze(encoders: readonly Encoder[], job: FreezeJob): Promise<void> {
    const { layerCount, scratchFolder } = job;
    if (this.frozen || layerCount === 0) return;
    const width = this.config.hiddenWidth;
    const rows = [...at(this.lengths, 0).keys()];
    const total = countTokens(rows, { lengths: this.lengths });
    const note = (text: string) => job.onEvent({ kind: 'note', text });
    if (!FrozenStates.fit(scratchFolder, total, width)) {
      note("The disk has too little room for the frozen layers' states, so every step computes them again.");
      return;
    }

    note(`Computing the ${layerCount} frozen layers once for all ${job.serves ?? 'folds'}.`);
    const states = this.lengths.map((lengths) => new FrozenStates(scratchFolder, lengths, width));
    let [done, lastNote] = [0, performance.now()];
    try {
      for (const [input, encoder] of encoders.entries()) {
        const sizes = { lengths: [at(this.lengths, input)] };
        const collate = (batch: Batch) =>
          this.tokenInput(
            batch.rows.map((row) => this.tokensOf(input, row)),
            at(batch.shapes, 0),
          );
        const runner = createBatchRunner((tokens: EncoderInput) =>
          encode(encoder, tokens, { masks: noDropout, reads: 'tokens', layerCount }),
        );
        try {
          const batches = planPrediction(rows, sizes, job.maxBatchTokens);
          for await (const [batch, values] of runner.run(batches, { collate, signal: job.signal })) {
            at(states, input).append(batch.rows, values);
            done += countTokens(batch.rows, sizes);
            if (performance.now() - lastNote < 1000 * SECONDS_BETWEEN_NOTES) continue;
            note(`Frozen layers: ${Math.floor((100 * done) / total)}%.`);
            lastNote = performance.now();
          }
        } finally {
          runner.dispose();
        }
      }
    } catch (error) {
      for (const file of states) file.close();
      throw error;
    }
    this.frozen = { layersDone: layerCount, states };
  }

  close(): void {
    for (const file of this.frozen?.states ?? []) file.close();
    this.frozen = undefined;
  }

  private tokensOf(input: number, sequence: number): TokenIds {
    return sequenceOf(at(this.inputs, input), sequence);
  }

  private tokenInput(sequences: readonly TokenIds[], shape: LayoutShape): EncoderInput {
    const lengths = sequences.map(({ ids }) => ids.length);
    const layout = createLayout(lengths, shape, this.config.headCount);
    return { layout, tokens: tokenTensors(sequences, shape.tokenCount, this.config) };
  }

  private frozenInput(
    sequences: readonly number[],
    shape: LayoutShape,
    from: Frozen & { input: number },
  ): EncoderInput {
    const { headCount, hiddenWidth } = this.config;
    const lengths = sequences.map((sequence) => at(at(this.lengths, from.input), sequence));
    const values = at(from.states, from.input).read(sequences, shape.tokenCount);
    const states = tf.tensor(values, [shape.tokenCount, hiddenWidth]);
    return { layout: createLayout(lengths, shape, headCount), states, layersDone: from.layersDone };
  }
}
