import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { MedalistError } from '@medalist/core';
import type { Context } from '../cli/context.ts';
import { announceStop, Interrupted, withInterrupts } from '../cli/interrupts.ts';
import type { Origin } from '../pretrain/origin.ts';
import { openPretraining, type Pretraining } from '../pretrain/pretraining.ts';
import { readRecord } from '../pretrain/record.ts';
import { refreshReport } from '../report/write.ts';
import type { RunSettings } from '../settings.ts';
import { startFor } from './engine.ts';
import { trainFolds } from './fold-loop.ts';
import { withRunFolder } from './folder.ts';
import { type FoldId, foldIds, foldTitle, type RunFiles } from './layout.ts';
import { type Metrics, updateMetrics } from './metrics.ts';
import { planRun, type RunPlan, type RunRequest } from './plan.ts';
import { readResults } from './results.ts';

export interface TrainOptions {
  onlyFold?: string | undefined;
  /** Stops training, after a checkpoint. Without one, Ctrl+C and SIGTERM do. */
  signal?: AbortSignal | undefined;
  /** Called once the data is prepared and the engine runs, if there are folds to train. */
  beforeTraining?: (plan: RunPlan, pending: readonly FoldId[]) => Promise<void>;
}

export function wantedFolds(foldCount: number, refit: boolean, onlyFold: string | undefined): FoldId[] {
  const all = foldIds(foldCount).filter((fold) => refit || fold !== 'refit');
  if (onlyFold === undefined) return all;
  const only = all.filter((fold) => String(fold) === onlyFold);
  if (only.length > 0) return only;
  throw new MedalistError('config', `--only-fold ${onlyFold}: this run has ${all.join(', ')}. Folds count from 0.`);
}

/** A function that gives the seconds since it was last called. */
export function startStopwatch(): () => number {
  let last = performance.now();
  return () => {
    const previous = last;
    last = performance.now();
    return (last - previous) / 1000;
  };
}

/** Opens the pre-training of a run that makes its own encoder. */
export function openRunPretraining(
  { origin, prepared, manifest }: Pick<RunPlan, 'prepared' | 'manifest'> & { origin: Origin },
  scratchFolder: string,
  { screen }: Context,
): Promise<Pretraining> {
  const record = { madeBy: 'train', config: origin.config, fingerprints: manifest.fingerprints, result: null } as const;
  return openPretraining({ origin, prepared, record, screen, scratchFolder });
}

export const isPretrained = async (run: RunFiles) => Boolean((await readRecord(run.pretrained))?.result);

/** The pre-training that a run still has to do, if any. */
async function pendingPretraining(run: RunFiles, plan: RunPlan, context: Context): Promise<Pretraining | null> {
  const { origin, manifest } = plan;
  if (!origin || !manifest.makesEncoder) return null;
  if (plan.keepsTrainedWork && (await isPretrained(run))) {
    context.screen.line('Pre-training: already finished');
    return null;
  }
  return openRunPretraining({ ...plan, origin }, join(run.scratch, 'pretraining'), context);
}

async function train<Config extends RunSettings>(
  request: RunRequest<Config>,
  { onlyFold, signal: given, beforeTraining }: TrainOptions,
  context: Context,
): Promise<Metrics> {
  const {
    app: { task },
    config,
    run,
  } = request;
  const { screen } = context;
  const lap = startStopwatch();
  const plan = await planRun(request, context);
  const { manifest } = plan;
  for (const note of manifest.notes) screen.line(note);

  const wanted = wantedFolds(manifest.foldCount, config.refit, onlyFold);
  const finished = plan.keepsTrainedWork ? [...(await readResults(run, manifest.foldCount)).keys()] : [];
  for (const fold of wanted) if (finished.includes(fold)) screen.line(`${foldTitle(fold)}: already finished`);
  const pending = wanted.filter((fold) => !finished.includes(fold));
  if (pending.length === 0) {
    await plan.apply();
    return updateMetrics(run, { task, config, manifest, seconds: 0 });
  }

  // The engine and the trainer come before the plan is applied, so that a missing GPU or weight costs no old run.
  const engine = await startFor(config, context);
  await beforeTraining?.(plan, pending);
  const scratchFolder = join(run.scratch, 'trainer');
  await mkdir(scratchFolder);
  const pretraining = await pendingPretraining(run, plan, context);
  const open = (modelFolder: string | null, files: RunFiles) =>
    task.openTrainer({ config, modelFolder, run: files, scratchFolder });
  const modelFolder = manifest.makesEncoder ? run.pretrained : (plan.origin?.folder ?? null);
  // Opened on pre-training's first weights, it refuses a bad setting now rather than hours later.
  if (pretraining) (await open(pretraining.startFolder, plan.prepared)).close();
  let trainer = pretraining ? undefined : await open(modelFolder, plan.prepared);
  try {
    await plan.apply();
    const afterFold = () => updateMetrics(run, { task, config, manifest, seconds: lap() });
    const work = async (signal: AbortSignal) => {
      announceStop(signal, screen);
      try {
        if (pretraining) {
          await pretraining.run(run.pretrained, signal);
          await afterFold();
        }
        trainer ??= await open(modelFolder, run);
        await trainFolds(pending, {
          trainer,
          run,
          seed: config.seed,
          metric: task.metric,
          engine,
          screen,
          signal,
          afterFold,
        });
      } catch (error) {
        // An unfinished fold's time belongs to the run as well, but failing to record it must not hide the cause.
        await afterFold().catch(() => undefined);
        if (error instanceof Interrupted) await refreshReport(request, context);
        throw error;
      }
      return afterFold();
    };
    return await (given ? work(given) : withInterrupts(work));
  } finally {
    trainer?.close();
  }
}

/** Trains whichever of the wanted folds the run does not have yet. */
export async function trainRun<Config extends RunSettings>(
  request: RunRequest<Config>,
  options: TrainOptions,
  context: Context,
): Promise<Metrics> {
  async function trainAndReport(): Promise<Metrics> {
    const metrics = await train(request, options, context);
    await refreshReport(request, context);
    return metrics;
  }
  const metrics = await withRunFolder(request.run, trainAndReport, context.screen.line);
  for (const line of request.app.task.describe?.(metrics) ?? []) context.screen.line(line);
  return metrics;
}
