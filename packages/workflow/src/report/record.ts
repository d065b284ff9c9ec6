// What a report reads of any run, whatever its task and format.
import { existsSync } from 'node:fs';
import { MedalistError } from '@medalist/core';
import { z } from 'zod';
import type { Recipe } from '../app.ts';
import { readJson } from '../json.ts';
import type { RunFiles } from '../run/layout.ts';
import { readManifest, storedConfig } from '../run/manifest.ts';
import { readFirstStage, readResults } from '../run/results.ts';

const score = z.number().nullable();
const scoresByName = z.record(z.string(), score).default({});

const metricsSchema = z.object({
  metric: z.string(),
  oof: score,
  models: scoresByName,
  targets: z.record(z.string(), z.object({ metric: z.string(), oof: score, models: scoresByName })).default({}),
  folds: z.array(score),
  finishedFolds: z.array(z.int()),
  seconds: z.number(),
  trainTokensPerSecond: z.number().nullable(),
  device: z.string().nullable(),
  precision: z.string().nullable(),
  notes: z.array(z.string()),
});

export interface ReportJob<Config> {
  app: Recipe<Config>;
  run: RunFiles;
}

export type RunRecord = Awaited<ReturnType<typeof readRunRecord>>;

export async function readRunRecord<Config>({ app, run }: ReportJob<Config>) {
  const manifest = await readManifest(run, app.name);
  if (!manifest) throw new MedalistError('run', `${run.folder} is not a run: it has no run.json. Check the path.`);
  if (!existsSync(run.metrics)) {
    throw new MedalistError(
      'run',
      `${run.folder} has no scores yet. Run its ${manifest.blend ? 'blend' : 'train'} command.`,
    );
  }
  const metrics = await readJson(run.metrics, metricsSchema, 'run');
  const config = storedConfig(run, manifest, app.settings);
  return {
    ...{ run, manifest, metrics },
    /** With the defaults of any that its version lacked. */
    settings: new Map(Object.entries(z.looseObject({}).parse(config))),
    results: await readResults(run, manifest.foldCount),
    firstStage: await readFirstStage(run),
    findings: () => app.task.findings({ run, config, folds: metrics.finishedFolds }),
  };
}

export const settingText = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value ?? null));

/** Such as `bert-base-cased`, or `a blend by mean`. */
export const modelOf = ({ manifest: { blend }, settings }: RunRecord) =>
  blend ? `a blend of ${blend.members.length} by ${blend.method}` : settingText(settings.get('model'));
