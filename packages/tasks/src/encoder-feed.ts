import { at } from '@medalist/core';
import { noDropout, tf } from '@medalist/engine';
import {
  createLayout,
  encode,
  type Encoder,
  type EncoderConfig,
  type EncoderInput,
  type LayoutShape,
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
}

const SECONDS_BETWEEN_NOTES = 30;

/** Turns rows into what their encoders take: token ids, or the frozen layers' states once those are computed. */
export class EncoderFeed implements Sizes {
  readonly lengths: Int32Array[];
  readonly windowStarts: Int32Array | undefined;
  private readonly config: EncoderConfig;
  private readonly inputs: readonly Sequences[];
  private frozen: { layersDone: number; states: FrozenStates[] } | undefined;

  constructor({ config, inputs }: { config: EncoderConfig; inputs: readonly Sequences[] }, windowStarts?: Int32Array) {
    this.config = config;
    this.inputs = inputs;
    this.lengths = inputs.map(lengthsOf);
    this.windowStarts = windowStarts;
  }

  collate({ rows, shapes }: Batch): EncoderInput[] {
    return shapes.map((shape, input) => this.collateInput(sequencesOf(rows, this), shape, input));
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

    note(`Computing the ${layerCount} frozen layers once for all folds.`);
    const states = this.lengths.map((lengths) => new FrozenStates(scratchFolder, lengths, width));
    let [done, lastNote] = [0, performance.now()];
    try {
      for (const [input, encoder] of encoders.entries()) {
        const sizes = { lengths: [at(this.lengths, input)] };
        const collate = (batch: Batch) => this.collateInput(batch.rows, at(batch.shapes, 0), input);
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

  private collateInput(rows: readonly number[], shape: LayoutShape, input: number): EncoderInput {
    const { config, inputs } = this;
    const sequences = rows.map((row) => sequenceOf(at(inputs, input), row));
    const layout = createLayout(
      sequences.map(({ ids }) => ids.length),
      shape,
      config.headCount,
    );
    if (!this.frozen) return { layout, tokens: tokenTensors(sequences, shape.tokenCount, config) };
    const values = at(this.frozen.states, input).read(rows, shape.tokenCount);
    const states = tf.tensor(values, [shape.tokenCount, config.hiddenWidth]);
    return { layout, states, layersDone: this.frozen.layersDone };
  }
}
