// Prepares each run's folder, so that its jobs need nothing but that folder and the model.
import { createHash } from 'node:crypto';
import { constants, existsSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { at, hashFile, MedalistError } from '@medalist/core';
import type { Context } from '../cli/context.ts';
import type { Origin } from '../pretrain/origin.ts';
import { installPrepared, withRunFolder, withScratch } from '../run/folder.ts';
import { PREPARED, type RunFiles, runFiles } from '../run/layout.ts';
import { readManifest } from '../run/manifest.ts';
import { planRun, type RunPlan, type RunRequest } from '../run/plan.ts';
import { isPretrained, openRunPretraining, wantedFolds } from '../run/train.ts';
import { CHANGEABLE_KEYS, type RunSettings } from '../settings.ts';
import type { PlannedRun } from './launch.ts';

export interface Variant extends Pick<PlannedRun, 'name' | 'values'> {
  request: RunRequest<RunSettings>;
}

export interface Group {
  /** `--out`, which is the run itself where there is only one, and else holds the runs. */
  out: RunFiles;
  variants: readonly Variant[];
  onlyFold: string | undefined;
  /** Null unless it is a sweep. */
  keep: number | null;
}

async function pretrainingKeyOf({ manifest, prepared }: RunPlan, { config }: Origin): Promise<string> {
  const settings = Object.entries(config).filter(([key]) => !CHANGEABLE_KEYS.includes(key));
  const inputs = [settings, manifest.fingerprints, await hashFile(prepared.corpus)];
  return createHash('sha256').update(JSON.stringify(inputs)).digest('hex');
}

/** Most trials differ only in how they train. Planning keeps what a new one gets here only where it still holds. */
async function borrowPrepared({ app, run }: Variant['request'], from: RunFiles): Promise<void> {
  const manifest = await readManifest(from, app.name);
  if (!manifest) return;
  const staged = runFiles(join(run.scratch, 'borrowed'));
  for (const name of [...PREPARED, 'corpus'] as const) {
    if (existsSync(from[name]))
      await cp(from[name], staged[name], { recursive: true, mode: constants.COPYFILE_FICLONE });
  }
  await installPrepared(run, staged, manifest);
}

/** The caller holds the lock of `out`. Nothing here needs the engine, so it can run on a login node. */
export async function stageRuns({ out, variants, onlyFold, keep }: Group, context: Context): Promise<PlannedRun[]> {
  /** For each pre-training, a model with the architecture and tokenizer of its result. */
  const likeResult = new Map<string, string>();
  const scoredBy = new Set<string>();

  async function encoderOf(run: RunFiles, plan: RunPlan) {
    const { origin, manifest } = plan;
    if (!origin || !manifest.makesEncoder) return { pretrainingKey: null, folder: origin?.folder ?? null };
    const key = await pretrainingKeyOf(plan, origin);
    if (plan.keepsTrainedWork && (await isPretrained(run))) likeResult.set(key, run.pretrained);
    const folder =
      likeResult.get(key) ??
      (await openRunPretraining({ ...plan, origin }, join(out.scratch, key), context)).startFolder;
    likeResult.set(key, folder);
    return { pretrainingKey: key, folder };
  }

  async function stage({ name, values, request }: Variant): Promise<PlannedRun> {
    const { app, config, run } = request;
    const plan = await planRun(request, context);
    for (const note of plan.manifest.notes) context.screen.line(note);
    if (keep !== null && scoredBy.add(`${app.task.metric} ${await hashFile(plan.prepared.folds)}`).size > 1) {
      throw new MedalistError(
        'config',
        'These trials have different folds or metrics, so their scores cannot be compared. Vary only settings that keep both.',
      );
    }
    const folds = wantedFolds(plan.manifest.foldCount, config.refit && keep === null, onlyFold);
    const { pretrainingKey, folder } = await encoderOf(run, plan);
    // Before the plan is applied, so that a bad setting or weight costs no old run and no wait in a queue.
    const scratchFolder = join(run.scratch, 'trainer');
    const hasFirstStage = await withScratch(scratchFolder, async () => {
      const trainer = await app.task.openTrainer({ config, modelFolder: folder, run: plan.prepared, scratchFolder });
      trainer.close();
      return trainer.fitFirstStage !== undefined;
    });
    await plan.apply();
    const [manifestHash, modelFolder] = [await hashFile(run.manifest), plan.origin?.folder ?? null];
    return { name, values, manifestHash, modelFolder, pretrainingKey, hasFirstStage, folds };
  }

  const planned: PlannedRun[] = [];
  for (const [index, variant] of variants.entries()) {
    const { request } = variant;
    const borrows = keep !== null && index > 0 && !request.overwrite && !existsSync(request.run.folder);
    async function borrowAndStage(): Promise<PlannedRun> {
      if (borrows) await borrowPrepared(request, at(variants, index - 1).request.run);
      return stage(variant);
    }
    planned.push(
      await (variant.name === '' ? stage(variant) : withRunFolder(request.run, borrowAndStage, context.screen.line)),
    );
  }
  return planned;
}
