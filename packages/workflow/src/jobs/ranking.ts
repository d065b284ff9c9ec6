// A sweep's order. It follows from the runs' files alone, so every worker on every host finds the same.
import { existsSync } from 'node:fs';
import { z } from 'zod';
import { readJson } from '../json.ts';
import { foldFiles, type FoldId, type RunFiles } from '../run/layout.ts';
import { filesOf, type Launch, type PlannedRun } from './launch.ts';

const score = z.number().nullable();

/** Undefined for an unfinished fold. */
export async function readFoldScore(run: RunFiles, fold: FoldId): Promise<number | null | undefined> {
  const { result } = foldFiles(run, fold);
  return existsSync(result) ? (await readJson(result, z.object({ score }), 'run')).score : undefined;
}

const scoresSchema = z.object({ metric: z.string(), oof: score, complete: z.boolean(), notes: z.array(z.string()) });

export async function readScores({ metrics }: RunFiles): Promise<z.infer<typeof scoresSchema> | null> {
  return existsSync(metrics) ? readJson(metrics, scoresSchema, 'run') : null;
}

/** For sorting: the highest first, and an undefined score last. */
export const byScore = (a: number | null, b: number | null) => (a === b ? 0 : (b ?? -Infinity) - (a ?? -Infinity));

/** The trials whose first fold is finished, best first. A tie goes to the earlier trial. */
export async function rankByFirstFold(launch: Launch): Promise<{ run: PlannedRun; firstFold: number | null }[]> {
  const scored = [];
  for (const run of launch.runs) {
    const firstFold = await readFoldScore(filesOf(launch, run), 0);
    if (firstFold !== undefined) scored.push({ run, firstFold });
  }
  return scored.sort((a, b) => byScore(a.firstFold, b.firstFold));
}
