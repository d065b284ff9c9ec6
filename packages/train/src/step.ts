import { at, createRandom, deriveSeed, MedalistError, type Random } from '@medalist/core';
import {
  type DropoutSource,
  gradientsOf,
  record,
  recordAcrossDevices,
  replicaCount,
  seededDropout,
  type Tensor,
  tf,
} from '@medalist/engine';
import type { Weight } from '@medalist/models';
import { createAdversary } from './adversary.ts';
import type { Sizes, Step } from './batching/plan.ts';
import type { Batch } from './batching/shapes.ts';
import type { Optimiser } from './optimiser.ts';
import type { TrainSettings } from './settings.ts';

/** What the loop needs of a model and its data. Rows are indices into the caller's table. */
export interface Trainable<Input> extends Sizes {
  /** Those that learn. */
  weights: readonly Weight[];
  /** For each term of the loss, how many labels these rows have. A step's loss adds up each term's mean over its labels. */
  labelCounts(rows: readonly number[]): number[];
  /** A row's name in messages. */
  describeRow(row: number): string;
  /** How often a row is drawn, relative to the others. Without it, an epoch takes each row once. */
  sampleWeight?: ((row: number) => number) | undefined;
  /** `random` depends on the seed and the step alone, for masking and augmenting. */
  collate(batch: Batch, random: Random): Input;
  /** [terms]: each one's sum over the batch's labels. */
  loss(input: Input, masks: DropoutSource): Tensor;
}

export interface Stepper {
  /** Takes one optimiser step over the batches together, and returns its mean loss. */
  take(planned: Step, schedule: { step: number; rateScale: number }): number;
  dispose(): void;
}

/** A step's mean loss, and its gradients. */
interface Evaluation {
  loss: number;
  gradients: Tensor[];
}

export function createStepper<Input>(
  model: Trainable<Input>,
  optimiser: Optimiser,
  { seed, settings }: { seed: number; settings: TrainSettings },
): Stepper {
  const adversary = createAdversary(model.weights, settings);
  const differentiator = (weights: readonly Weight[]) =>
    recordAcrossDevices(function lossAndGradients(pass: { input: Input; shares: Tensor; maskSeed: Tensor }) {
      return gradientsOf(
        weights.map(({ variable }) => variable),
        () => tf.sum(tf.mul(model.loss(pass.input, seededDropout(pass.maskSeed)), pass.shares)),
      );
    });
  const [forAll, forTargets] = [differentiator(model.weights), differentiator(adversary?.targets ?? [])];
  const addUp = record(function addGradients(parts: { gradients: Tensor[]; negated?: boolean }[]) {
    return at(parts, 0).gradients.map((_, index) =>
      tf.addN(parts.map(({ gradients, negated }) => (negated ? tf.neg(at(gradients, index)) : at(gradients, index)))),
    );
  });

  function requireFinite(value: number, what: string, { step, rows }: { step: number; rows: readonly number[] }): void {
    if (Number.isFinite(value)) return;
    throw new MedalistError(
      'training',
      `The ${what} is ${value} at step ${step + 1}, on rows ${rows.map((row) => model.describeRow(row)).join(', ')}. ` +
        'Lower learningRate, or try --set precision=fp32.',
    );
  }

  const isAttacked = (epoch: number, step: number) =>
    epoch >= settings.adversarialFromEpoch && createRandom(seed, 'attack', step)() < settings.adversarialShare;

  function take({ epoch, batches }: Step, schedule: { step: number; rateScale: number }): number {
    const { step } = schedule;
    const rows = batches.flatMap((batch) => batch.rows);
    const shares = tf.tensor1d(model.labelCounts(rows).map((count) => 1 / Math.max(count, 1)));
    const inputs = batches.map((batch, pass) => model.collate(batch, createRandom(seed, 'collate', step, pass)));

    /** Each `round` over the same inputs has dropout masks of its own. */
    function evaluate(differentiate: typeof forAll, ...round: (string | number)[]): Evaluation {
      let loss = 0;
      let sums: Tensor[] = [];
      for (let first = 0; first < inputs.length; first += replicaCount()) {
        const passes = [...inputs.keys()].slice(first, first + replicaCount());
        const earlier = sums;
        sums = tf.tidy(() => {
          const maskSeedOf = (pass: number) =>
            tf.scalar(deriveSeed(seed, 'dropout', step, pass, ...round) | 0, 'int32');
          const { value, gradients } = differentiate(
            passes.map((pass) => ({ input: at(inputs, pass), shares, maskSeed: maskSeedOf(pass) })),
          );
          loss += at(value.dataSync(), 0);
          requireFinite(loss, 'loss', { step, rows: passes.flatMap((pass) => at(batches, pass).rows) });
          return first === 0 ? gradients : addUp([{ gradients: earlier }, { gradients }]);
        });
        tf.dispose(earlier);
      }
      return { loss, gradients: sums };
    }

    const clean = evaluate(forAll);
    const evaluations = [clean];
    if (adversary && isAttacked(epoch, step)) {
      evaluations.push(
        adversary.attack({
          gradients: adversary.targets.map((target) => at(clean.gradients, model.weights.indexOf(target))),
          gradientsAt: (move) => evaluate(forTargets, 'move', move).gradients,
          evaluate: () => evaluate(forAll, 'attacked'),
        }),
      );
    }
    // Flooding (Ishida et al. 2020) trains on |loss - level| + level, which needs the loss of all passes together.
    const { floodLevel } = settings;
    const parts = evaluations.map(({ loss, gradients }) => ({
      gradients,
      negated: floodLevel > 0 && loss < floodLevel,
    }));
    const gradients = parts.length === 1 && !at(parts, 0).negated ? clean.gradients : addUp(parts);
    requireFinite(optimiser.apply(gradients, schedule), "gradient's norm", { step, rows });
    return clean.loss;
  }

  return {
    take: (planned, schedule) => tf.tidy(() => take(planned, schedule)),
    dispose() {
      for (const part of [forAll, forTargets, addUp, adversary]) part?.dispose();
    },
  };
}
