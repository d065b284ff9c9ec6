// The batches in which windows are predicted.
import { at } from '@medalist/core';
import { type Batch, countTokens, planPrediction } from '@medalist/train';

/** So many tokens at once are one part of a long stream. */
const STREAMED_TOKENS = 1_000_000;
const STREAM_BATCH_TOKENS = 8192;
const LENGTH_STEP = 32;

/** Longest first, in shapes that depend only on a batch's longest row. Each holds about `budget` tokens. */
export function planInFixedShapes(lengths: Int32Array, budget: number): Batch[] {
  const batches: (Batch & { rows: number[] })[] = [];
  let [freeRows, freeTokens] = [0, 0];
  for (const row of [...lengths.keys()].sort((a, b) => at(lengths, b) - at(lengths, a))) {
    if (freeRows === 0 || freeTokens < at(lengths, row)) {
      const length = LENGTH_STEP * Math.ceil(at(lengths, row) / LENGTH_STEP);
      freeTokens = Math.max(budget, length);
      freeRows = Math.ceil(freeTokens / (length - LENGTH_STEP / 2));
      batches.push({ rows: [], shapes: [{ tokenCount: freeTokens + 8, groups: [{ rowCount: freeRows, length }] }] });
    }
    at(batches, batches.length - 1).rows.push(row);
    freeRows--;
    freeTokens -= at(lengths, row);
  }
  return batches;
}

/** Shapes fitted to each part of a stream would all differ, and each is recorded, compiled and then kept. */
export function planWindows(lengths: Int32Array, maxBatchTokens: number | null): Batch[] {
  const [rows, sizes] = [[...lengths.keys()], { lengths: [lengths] }];
  if (countTokens(rows, sizes) < STREAMED_TOKENS) return planPrediction(rows, sizes, maxBatchTokens);
  return planInFixedShapes(lengths, maxBatchTokens ?? STREAM_BATCH_TOKENS);
}
