import { at, deriveSeed, MedalistError } from '@medalist/core';
import { type DropoutSource, gradientsOf, record, seededDropout, type Tensor, tf } from '@medalist/engine';
import type { Weight } from '@medalist/models';
import type { Optimiser } from './adamw.ts';
import type { Sizes } from './batching/plan.ts';
import type { Batch } from './batching/shapes.ts';

/** What the loop needs of a model and its data. Rows are indices into the caller's table. */
export interface Trainable<Input> extends Sizes {
  /** Those that learn. */
  weights: readonly Weight[];
  /** For each term of the loss, how many labels these rows have. A step's loss adds up each term's mean over its labels. */
  labelCounts(rows: readonly number[]): number[];
  /** A row's name in messages. */
  describeRow(row: number): string;
  collate(batch: Batch): Input;
  /** [terms]: each one's sum over the batch's labels. */
  loss(input: Input, masks: DropoutSource): Tensor;
}

export interface Stepper {
  /** Takes one optimiser step over the batches together, and returns its mean loss. */
  take(batches: readonly Batch[], schedule: { step: number; rateScale: number }): number;
  dispose(): void;
}

export function createStepper<Input>(model: Trainable<Input>, optimiser: Optimiser, seed: number): Stepper {
  const variables = model.weights.map(({ variable }) => variable);
  const differentiate = record(function lossAndGradients(pass: { input: Input; shares: Tensor; maskSeed: Tensor }) {
    return gradientsOf(variables, () =>
      tf.sum(tf.mul(model.loss(pass.input, seededDropout(pass.maskSeed)), pass.shares)),
    );
  });
  const accumulate = record(function addGradients({ sums, terms }: Record<'sums' | 'terms', Tensor[]>) {
    return sums.map((sum, index) => tf.add(sum, at(terms, index)));
  });

  function requireFinite(value: number, what: string, { step, rows }: { step: number; rows: readonly number[] }): void {
    if (Number.isFinite(value)) return;
    throw new MedalistError(
      'training',
      `The ${what} is ${value} at step ${step + 1}, on rows ${rows.map((row) => model.describeRow(row)).join(', ')}. ` +
        'Lower learningRate, or try --set precision=fp32.',
    );
  }

  function take(batches: readonly Batch[], schedule: { step: number; rateScale: number }): number {
    const { step } = schedule;
    const rows = batches.flatMap((batch) => batch.rows);
    const shares = tf.tensor1d(model.labelCounts(rows).map((count) => 1 / Math.max(count, 1)));
    let loss = 0;
    let sums: Tensor[] = [];
    batches.forEach((batch, pass) => {
      const earlier = sums;
      sums = tf.tidy(() => {
        const maskSeed = tf.scalar(deriveSeed(seed, 'dropout', step, pass) | 0, 'int32');
        const { value, gradients } = differentiate({ input: model.collate(batch), shares, maskSeed });
        loss += at(value.dataSync(), 0);
        requireFinite(loss, 'loss', { step, rows: batch.rows });
        return pass === 0 ? gradients : accumulate({ sums: earlier, terms: gradients });
      });
      tf.dispose(earlier);
    });
    requireFinite(optimiser.apply(sums, schedule), "gradient's norm", { step, rows });
    return loss;
  }

  return {
    take: (batches, schedule) => tf.tidy(() => take(batches, schedule)),
    dispose() {
      differentiate.dispose();
      accumulate.dispose();
    },
  };
}
