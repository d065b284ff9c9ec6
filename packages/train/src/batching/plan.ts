import { at, createRandom } from '@medalist/core';
import { isOnGpu, replicaCount } from '@medalist/engine';
import type { TrainSettings } from '../settings.ts';
import { deal } from './deal.ts';
import { sampleRows } from './sample.ts';
import { assignShapes, type Batch, coarsen, type Lengths } from './shapes.ts';

/** A CPU is no faster on more tokens than this at once; a GPU needs more to be busy. */
const defaultBatchTokens = () => (isOnGpu() ? 16_384 : 3072);

/** How long rows are. A row is one sequence of each input, or with `windowStarts`, a run of them. */
export interface Sizes {
  lengths: Lengths;
  windowStarts?: Int32Array | undefined;
}

/** The rows' sequences, in order. */
export function sequencesOf(rows: readonly number[], { windowStarts }: Pick<Sizes, 'windowStarts'>): readonly number[] {
  if (!windowStarts) return rows;
  return rows.flatMap((row) => {
    const start = at(windowStarts, row);
    return Array.from({ length: at(windowStarts, row + 1) - start }, (_, window) => start + window);
  });
}

export function countTokens(rows: readonly number[], sizes: Sizes): number {
  const sequences = sequencesOf(rows, sizes);
  return sizes.lengths.reduce((total, input) => sequences.reduce((sum, index) => sum + at(input, index), total), 0);
}

/** Each row's tokens over all of its windows. */
function rowLengths({ lengths, windowStarts }: Sizes): Lengths {
  if (!windowStarts) return lengths;
  return lengths.map((input) =>
    windowStarts.subarray(1).map((_, row) => countTokens([row], { lengths: [input], windowStarts })),
  );
}

function toBatches(hands: readonly (readonly number[])[], sizes: Sizes): Batch[] {
  const sequences = hands.map((rows) => sequencesOf(rows, sizes));
  return assignShapes(sequences, sizes.lengths).map(({ shapes }, hand) => ({ rows: at(hands, hand), shapes }));
}

/** Into how many passes rows must be split for each to have about `maxTokens` at most, equally many per device. */
function passCount(
  rows: readonly number[],
  lengths: Lengths,
  { maxTokens, devices }: Record<'maxTokens' | 'devices', number>,
): number {
  return Math.min(rows.length, devices * Math.ceil(countTokens(rows, { lengths }) / maxTokens / devices));
}

export interface Step {
  epoch: number;
  /** Their gradients add up to the step's. */
  batches: Batch[];
}

type PlanSettings = Pick<TrainSettings, 'epochs' | 'maxSteps' | 'batchRows' | 'maxBatchTokens'>;

interface PlanJob extends Sizes {
  seed: number;
  settings: PlanSettings;
  /** Without it, an epoch takes each row once. */
  sampleWeight?: ((row: number) => number) | undefined;
}

/** Every step of a training. Which rows share a step depends on the seed, and not on `maxBatchTokens`. */
export function planTraining(rows: readonly number[], job: PlanJob): Step[] {
  const { seed, settings, sampleWeight } = job;
  const rowsOf = (epoch: number) =>
    sampleWeight ? sampleRows(rows, sampleWeight, createRandom(seed, 'sample', epoch)) : rows;
  const lengths = rowLengths(job);
  const stepsPerEpoch = Math.ceil(rows.length / settings.batchRows);
  const stepCount = Math.min(settings.epochs * stepsPerEpoch, settings.maxSteps ?? Infinity);
  const room = { maxTokens: settings.maxBatchTokens ?? defaultBatchTokens(), devices: replicaCount() };
  const passesOfStep = Array.from({ length: Math.ceil(stepCount / stepsPerEpoch) }, (_, epoch) =>
    deal(rowsOf(epoch), stepsPerEpoch, { lengths, random: createRandom(seed, 'epoch', epoch) }),
  )
    .flat()
    .slice(0, stepCount)
    .map((stepRows, step) =>
      deal(stepRows, passCount(stepRows, lengths, room), { lengths, random: createRandom(seed, 'passes', step) }),
    );
  const batches = toBatches(passesOfStep.flat(), job);
  let next = 0;
  return passesOfStep.map((passes, step) => ({
    epoch: Math.floor(step / stepsPerEpoch),
    batches: batches.slice(next, (next += passes.length)),
  }));
}

/** Batches that cover the rows once, the same every time. They keep no activations, so by default they are larger. */
export function planPrediction(rows: readonly number[], sizes: Sizes, maxBatchTokens: number | null): Batch[] {
  if (rows.length === 0) return [];
  const lengths = rowLengths(sizes);
  const batchCount = passCount(rows, lengths, { maxTokens: maxBatchTokens ?? 2 * defaultBatchTokens(), devices: 1 });
  const batches = toBatches(deal(rows, batchCount, { lengths, random: createRandom(0, 'prediction') }), sizes);
  return batchCount === 1 ? batches : batches.map((batch) => ({ ...batch, shapes: batch.shapes.map(coarsen) }));
}
