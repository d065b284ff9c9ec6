import { at } from '@medalist/core';
import { noDropout, tf } from '@medalist/engine';
import {
  createLayout,
  encode,
  type Encoder,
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
  type UsedVocabulary,
} from '@medalist/train';

interface FreezeJob extends Pick<FitJob, 'signal' | 'onEvent'> {
  layerCount: number;
  scratchFolder: string;
  maxBatchTokens: number | null;
}

const SECONDS_BETWEEN_NOTES = 30;

/** Turns rows into what their encoders take: token ids, or the frozen layers' states once those are computed. */
export class EncoderFeed {
  readonly vocabulary: UsedVocabulary;
  readonly lengths: Int32Array[];
  private frozen: { layersDone: number; states: FrozenStates[] } | undefined;

  constructor(vocabulary: UsedVocabulary) {
    this.vocabulary = vocabulary;
    this.lengths = vocabulary.inputs.map(lengthsOf);
  }

  collate({ rows, shapes }: Batch): EncoderInput[] {
    return shapes.map((shape, input) => this.collateInput(rows, shape, input));
  }

  /** Runs the first layers of each encoder over every row, unless that is done or the disk has no room. */
  async freeze(encoders: readonly Encoder[], job: FreezeJob): Promise<void> {
    const { layerCount, scratchFolder } = job;
    if (this.frozen || layerCount === 0) return;
    const width = this.vocabulary.config.hiddenWidth;
    const rows = [...at(this.lengths, 0).keys()];
    const total = countTokens(rows, this.lengths);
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
        const lengths = [at(this.lengths, input)];
        const runner = createBatchRunner({
          collate: (batch) => this.collateInput(batch.rows, at(batch.shapes, 0), input),
          forward: (tokens) => encode(encoder, tokens, { masks: noDropout, reads: 'tokens', layerCount }),
        });
        try {
          for await (const [batch, values] of runner.run(
            planPrediction(rows, lengths, job.maxBatchTokens),
            job.signal,
          )) {
            at(states, input).append(batch.rows, values);
            done += countTokens(batch.rows, lengths);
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
    const { config, inputs } = this.vocabulary;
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
