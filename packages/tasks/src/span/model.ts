import { at, MedalistError } from '@medalist/core';
import { type DropoutSource, gatherRows, noDropout, tf } from '@medalist/engine';
import {
  type Encoder,
  type EncoderConfig,
  type EncoderInput,
  type Weight,
  type WeightSpec,
  WeightStore,
} from '@medalist/models';
import { type Batch, type BatchRunner, checkFits, createBatchRunner } from '@medalist/train';
import { createClassifier } from '../classifier.ts';
import { EncoderFeed, MIN_RECORDED_TOKENS } from '../encoder-feed.ts';
import { createTokenStates } from '../token-states.ts';
import { planWindows } from './batches.ts';
import { AnswerOdds, logSumExp, type PieceGuesses, type WindowLogits } from './decode.ts';
import type { SpanLogits } from './loss.ts';
import { ANSWER_TYPES, type SpanRow, type SpanTarget } from './rows.ts';
import type { SpanSettings } from './settings.ts';
import { cutContext, placesOf, type SpanWindow, targetsOf, toSequences, toWindow, type Windowing } from './windows.ts';

/** The prefixes of the weights' names. */
export const SPAN_PARTS = { encoder: 'encoder', span: 'span', type: 'type' } as const;

interface Parts {
  settings: SpanSettings;
  config: EncoderConfig;
  /** Those of prediction. */
  sizes: Windowing;
  valuesOf: (spec: WeightSpec) => Float32Array;
  /** Turns the tokenizer's ids into rows of the model's table, in place, where the two differ. */
  toOwnIds?: (ids: Int32Array) => void;
  /** A pretrained span head learns at the rate of the top layer, and not at that of a new head. */
  keepsSpanHead?: boolean;
}

export interface SpanOutput extends PieceGuesses {
  /** For a question with a target, each window's loss. */
  losses: { hasAnswer: boolean; loss: number }[];
}

export type SpanPredictor = (rows: readonly SpanRow[], signal?: AbortSignal) => Promise<SpanOutput[]>;

function lossOf({ starts, ends, types }: WindowLogits, target: SpanTarget, window: SpanWindow): number {
  const [start, end] = placesOf(target, window);
  const entropy = (logits: Float32Array, label: number) => logSumExp(logits) - at(logits, label);
  return entropy(starts, start) + entropy(ends, end) + entropy(types, ANSWER_TYPES.indexOf(target.type));
}

/** An encoder, any recurrent layers, a linear layer over every token, and another over the first. */
export class SpanModel {
  readonly encoder: Encoder;
  readonly logits: (input: EncoderInput, masks: DropoutSource) => SpanLogits;
  private readonly parts: Parts;
  private readonly store: WeightStore;
  private readonly runner: BatchRunner<EncoderInput>;

  constructor(parts: Parts) {
    const { settings, config, valuesOf, keepsSpanHead } = parts;
    const store = new WeightStore(valuesOf);
    this.parts = parts;
    this.store = store;
    const { encoder, statesOf } = createTokenStates({ store, name: SPAN_PARTS.encoder }, config, settings);
    this.encoder = encoder;
    const head = { ...settings, config, featureCount: 0 };
    const spanScope = { store, name: SPAN_PARTS.span, ...(keepsSpanHead && { level: config.layerCount }) };
    const span = createClassifier(spanScope, { ...head, labelCount: 2 });
    // At zero it says the same of every window and sends the encoder no noise, so a pretrained span head is unharmed.
    const type = createClassifier(
      { store, name: SPAN_PARTS.type },
      { ...head, labelCount: ANSWER_TYPES.length, classifierInit: 'zeros' },
    );
    this.logits = (input, masks) => {
      const states = statesOf(input, masks);
      return { span: span(states, [], masks), type: type(gatherRows(states, input.layout.firstTokens), [], masks) };
    };
    this.runner = createBatchRunner((input) => {
      const logits = this.logits(input, noDropout);
      return tf.concat([tf.reshape(tf.transpose(logits.span), [-1]), tf.reshape(logits.type, [-1])]);
    });
  }

  get weights(): readonly Weight[] {
    return this.store.all;
  }

  feedOf(windows: readonly SpanWindow[]): EncoderFeed {
    const { config, sizes, toOwnIds } = this.parts;
    const sequences = toSequences(windows, sizes.frame);
    toOwnIds?.(sequences.ids);
    checkFits(sequences, config);
    return new EncoderFeed({ config, inputs: [sequences] });
  }

  /** Reads every window of every row. A batch's logits are reduced to a few guesses before the next is run. */
  readonly predict: SpanPredictor = async (rows, signal) => {
    const { settings, sizes } = this.parts;
    const outputs = rows.map((row) => ({ odds: new AnswerOdds(row, settings), losses: [] as SpanOutput['losses'] }));
    const windows = rows.flatMap((row, index) => {
      const ranges = cutContext(row, sizes);
      const targets = row.target ? targetsOf(row.target, ranges) : [];
      const output = at(outputs, index);
      return ranges.map((range, place) => ({ ...toWindow(row, range, sizes), output, target: targets[place] }));
    });
    const feed = this.feedOf(windows);
    const lengths = at(feed.lengths, 0);
    const opByOp = lengths.reduce((sum, length) => sum + length, 0) < MIN_RECORDED_TOKENS;
    const collate = (batch: Batch) => at(feed.collate(batch), 0);
    const batches = planWindows(lengths, settings.maxBatchTokens);
    for await (const [batch, values] of this.runner.run(batches, { collate, signal, opByOp })) {
      if (!values.every(Number.isFinite)) {
        throw new MedalistError('training', 'A prediction is not finite. Train with a lower learningRate.');
      }
      const { tokenCount } = at(batch.shapes, 0);
      const take = (start: number, count: number) => values.subarray(start, start + count);
      let first = 0;
      batch.rows.forEach((index, row) => {
        const window = at(windows, index);
        const { output, target, ids } = window;
        const types = take(2 * tokenCount + row * ANSWER_TYPES.length, ANSWER_TYPES.length);
        const logits = { starts: take(first, ids.length), ends: take(tokenCount + first, ids.length), types };
        output.odds.add(window, logits);
        if (target) output.losses.push({ hasAnswer: target.type !== 'none', loss: lossOf(logits, target, window) });
        first += ids.length;
      });
    }
    return outputs.map(({ odds, losses }) => ({ ...odds.guesses(), losses }));
  };

  dispose(): void {
    this.runner.dispose();
    this.store.dispose();
  }
}
