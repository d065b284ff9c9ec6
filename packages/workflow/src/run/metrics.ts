import { existsSync } from 'node:fs';
import { z } from 'zod';
import type { Task } from '../app.ts';
import { readJson, writeJson } from '../json.ts';
import type { RunFiles } from './layout.ts';
import type { Manifest } from './manifest.ts';
import { numberedFolds, readFirstStage, readResults } from './results.ts';

export const SAMPLE_NOTE = 'This run uses the generated sample, so its scores say nothing about real data.';

export type Metrics = Awaited<ReturnType<typeof updateMetrics>>;

export function partialNote(finished: readonly number[], foldCount: number): string {
  return `Only ${finished.length} of ${foldCount} folds finished${finished.length > 0 ? ` (${finished.join(', ')})` : ''}.`;
}

async function secondsSoFar(run: RunFiles): Promise<number> {
  if (!existsSync(run.metrics)) return 0;
  return (await readJson(run.metrics, z.object({ seconds: z.number() }), 'run')).seconds;
}

/** Rewrites `metrics.json` from the finished folds, adding `seconds` to the run's time. */
export async function updateMetrics<Config>(
  run: RunFiles,
  { task, config, manifest, seconds }: { task: Task<Config>; config: Config; manifest: Manifest; seconds: number },
) {
  const results = await readResults(run, manifest.foldCount);
  const finishedFolds = numberedFolds(results);
  const complete = finishedFolds.length === manifest.foldCount;
  const firstStage = await readFirstStage(run);
  const total = (key: 'trainTokens' | 'trainSeconds') =>
    [...results.values()].reduce((sum, result) => sum + result[key], firstStage?.[key] ?? 0);
  const used = (key: 'device' | 'precision') =>
    [...new Set([...results.values()].map((result) => result[key]))].join('+');

  const metrics = {
    metric: task.metric,
    ...(await task.summarise(run, results, config)),
    folds: Array.from({ length: manifest.foldCount }, (_, fold) => results.get(fold)?.score ?? null),
    finishedFolds,
    complete,
    refit: results.has('refit'),
    seconds: (await secondsSoFar(run)) + seconds,
    trainTokensPerSecond: total('trainSeconds') > 0 ? total('trainTokens') / total('trainSeconds') : null,
    device: used('device') || null,
    precision: used('precision') || null,
    sample: manifest.sample,
    notes: [
      ...(manifest.sample ? [SAMPLE_NOTE] : []),
      ...(complete ? [] : [partialNote(finishedFolds, manifest.foldCount)]),
    ],
  };
  await writeJson(run.metrics, metrics);
  return metrics;
}
