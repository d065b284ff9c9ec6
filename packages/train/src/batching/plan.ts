import { at, createRandom } from '@medalist/core';
import { isOnGpu } from '@medalist/engine';
import type { TrainSettings } from '../settings.ts';
import { deal } from './deal.ts';
import { assignShapes, type Batch, type Lengths } from './shapes.ts';

/** A CPU is no faster on more tokens than this at once; a GPU needs more to be busy. */
const defaultBatchTokens = () => (isOnGpu() ? 16_384 : 3072);

export function countTokens(rows: readonly number[], lengths: Lengths): number {
  return lengths.reduce((total, input) => rows.reduce((sum, row) => sum + at(input, row), total), 0);
}

/** Into how many passes rows must be split for each to have about `maxTokens` at most. */
function passCount(rows: readonly number[], lengths: Lengths, maxTokens: number): number {
  return Math.min(rows.length, Math.ceil(countTokens(rows, lengths) / maxTokens));
}

export interface Step {
  epoch: number;
  /** Their gradients add up to the step's. */
  batches: Batch[];
}

type PlanSettings = Pick<TrainSettings, 'epochs' | 'maxSteps' | 'batchRows' | 'maxBatchTokens'>;

/** Every step of a training. Which rows share a step depends on the seed, and not on `maxBatchTokens`. */
export function planTraining(
  rows: readonly number[],
  job: { lengths: Lengths; seed: number; settings: PlanSettings },
): Step[] {
  const { lengths, seed, settings } = job;
  const stepsPerEpoch = Math.ceil(rows.length / settings.batchRows);
  const stepCount = Math.min(settings.epochs * stepsPerEpoch, settings.maxSteps ?? Infinity);
  const maxTokens = settings.maxBatchTokens ?? defaultBatchTokens();
  const passesOfStep = Array.from({ length: Math.ceil(stepCount / stepsPerEpoch) }, (_, epoch) =>
    deal(rows, stepsPerEpoch, { lengths, random: createRandom(seed, 'epoch', epoch) }),
  )
    .flat()
    .slice(0, stepCount)
    .map((stepRows, step) =>
      deal(stepRows, passCount(stepRows, lengths, maxTokens), { lengths, random: createRandom(seed, 'passes', step) }),
    );
  const batches = assignShapes(passesOfStep.flat(), lengths);
  let next = 0;
  return passesOfStep.map((passes, step) => ({
    epoch: Math.floor(step / stepsPerEpoch),
    batches: batches.slice(next, (next += passes.length)),
  }));
}

/** Batches that cover the rows once, the same every time. They keep no activations, so by default they are larger. */
export function planPrediction(rows: readonly number[], lengths: Lengths, maxBatchTokens: number | null): Batch[] {
  if (rows.length === 0) return [];
  const batchCount = passCount(rows, lengths, maxBatchTokens ?? 2 * defaultBatchTokens());
  return assignShapes(deal(rows, batchCount, { lengths, random: createRandom(0, 'prediction') }), lengths);
}
