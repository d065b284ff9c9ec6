// How long training will take, from its arithmetic and a short timing of this machine.
import { at } from '@medalist/core';
import { readArrow } from '@medalist/data';
import { computeValues, project, tf } from '@medalist/engine';
import { readTokens } from '@medalist/tokenize';
import { type FoldId, formatCount, readFolds, type RunPlan } from '@medalist/workflow';
import { sum } from './profile/cells.ts';
import { INPUT_NAME } from './recipe.ts';
import type { Config } from './settings.ts';

/** The share of a lone matrix product's rate that a training step reaches, as docs/performance.md has it. */
const EFFICIENCY = 0.6;
/** A step costs as much as this many more tokens, for the optimiser and for padding. */
const STEP_TOKENS = 30;
/** Recording and compiling a fold's steps, and storing its model. */
const FOLD_SECONDS = 10;
const TIMING_MILLISECONDS = 400;
const TIMED_TOKENS = 2048;
/** No machine needs a minute for so little. */
const TRIVIAL_OPERATIONS = 1e10;

/** Floating-point operations per second in a product of the encoder's own shape. */
function timeProduct(width: number, outWidth: number): number {
  return tf.tidy(() => {
    const [tokens, weight] = [tf.fill([TIMED_TOKENS, width], 0.5), tf.fill([outWidth, width], 0.5)];
    // Reading one value waits for the product without timing its copy.
    const multiply = () => computeValues(() => tf.slice(project(tokens, weight), [0, 0], [1, 1]));
    multiply();
    const started = performance.now();
    let count = 0;
    for (; performance.now() - started < TIMING_MILLISECONDS; count++) multiply();
    return (count * 2 * TIMED_TOKENS * width * outWidth * 1000) / (performance.now() - started);
  });
}

function inWords(seconds: number): string {
  if (seconds < 50) return 'under a minute';
  const minutes = Math.round(seconds / 60);
  if (minutes < 120) return minutes === 1 ? 'about 1 minute' : `about ${minutes} minutes`;
  return `about ${formatCount(minutes / 60)} hours`;
}

/** A sentence on the time that the encoder needs for some folds from their start. The engine must be running. */
export async function estimateTime(plan: RunPlan, config: Config, folds: readonly FoldId[]): Promise<string | null> {
  if (plan.origin === null) return null;
  const { hiddenWidth, feedForwardWidth, layerCount } = plan.origin.architecture;
  const { ids, offsets } = at(await readTokens(plan.prepared.tokens, [INPUT_NAME]), 0);
  const squaredLengths = sum(offsets.subarray(1).map((end, index) => (end - at(offsets, index)) ** 2));
  const rowCount = (await readArrow(plan.prepared.examples, { firstCopy: 'int32' })).columns.firstCopy.length;
  const foldOfRow = await readFolds(plan.prepared.folds);

  const layers = Math.min(config.encoderLayers ?? Infinity, layerCount);
  const frozen = Math.min(config.frozenLayers, layers - 1);
  // One token through one layer: four attention and two feed-forward products, and attention itself.
  const forward = 8 * hiddenWidth ** 2 + 4 * hiddenWidth * (feedForwardWidth + squaredLengths / ids.length);
  const tokensPerRow = ids.length / rowCount;
  const passes = folds.map((fold) => {
    const validRows = foldOfRow.filter((own) => own === fold).length;
    const stepsPerEpoch = Math.ceil((rowCount - validRows) / config.batchRows);
    const epochs = Math.min(config.epochs, (config.maxSteps ?? Infinity) / stepsPerEpoch);
    const trained = epochs * ((rowCount - validRows) * tokensPerRow + stepsPerEpoch * STEP_TOKENS);
    // The backward pass costs twice the forward one.
    return (config.gradientCheckpointing ? 4 : 3) * trained + Math.ceil(epochs) * validRows * tokensPerRow;
  });
  const operations = forward * (sum(passes) * (layers - frozen) + ids.length * frozen);
  const rate = operations < TRIVIAL_OPERATIONS ? Infinity : EFFICIENCY * timeProduct(hiddenWidth, feedForwardWidth);
  const time = inWords(operations / rate + FOLD_SECONDS * folds.length);
  const subject = plan.manifest.makesEncoder ? 'Estimated time after pre-training' : 'Estimated time';
  return `${subject}: ${time} on this machine, less if it resumes or stops early.`;
}
