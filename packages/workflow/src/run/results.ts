import { existsSync } from 'node:fs';
import { epochSummary } from '@medalist/tasks';
import { z } from 'zod';
import { readJson } from '../json.ts';
import { FIRST_STAGE, foldFiles, type FoldId, foldIds, type RunFiles } from './layout.ts';

const resultSchema = z.object({
  score: z.number().nullable(),
  history: z.array(epochSummary),
  /** A blend has none. */
  keptEpoch: z.int().optional(),
  trainTokens: z.number(),
  trainSeconds: z.number(),
  device: z.string(),
  precision: z.string(),
});

/** The part of a fold's `result.json` that the run's metrics and report draw on. */
export type FoldResult = z.infer<typeof resultSchema>;

export type FoldResults = ReadonlyMap<FoldId, FoldResult>;

/** The results of the finished folds, in order, with the refit last. */
export async function readResults(run: RunFiles, foldCount: number): Promise<Map<FoldId, FoldResult>> {
  const results = new Map<FoldId, FoldResult>();
  for (const fold of foldIds(foldCount)) {
    const { result } = foldFiles(run, fold);
    if (existsSync(result)) results.set(fold, await readJson(result, resultSchema, 'run'));
  }
  return results;
}

export async function readFirstStage(run: RunFiles): Promise<FoldResult | undefined> {
  const { result } = foldFiles(run, FIRST_STAGE);
  return existsSync(result) ? readJson(result, resultSchema, 'run') : undefined;
}

export function numberedFolds(results: FoldResults): number[] {
  return [...results.keys()].filter((fold) => fold !== 'refit');
}
