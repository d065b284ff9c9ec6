// The three kinds of job: a pre-training, a first stage and a fold. Each locks its own part of a run.
import { createReadStream, existsSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { hashFile, MedalistError, writeWhole } from '@medalist/core';
import { fingerprintModel } from '@medalist/models';
import type { Recipe } from '../app.ts';
import type { Context } from '../cli/context.ts';
import { findOrigin } from '../pretrain/origin.ts';
import { hasPretrainedWork, pretrainFiles } from '../pretrain/record.ts';
import { pretrainConfig } from '../pretrain/settings.ts';
import { startFor } from '../run/engine.ts';
import { trainFolds } from '../run/fold-loop.ts';
import { HALF_WRITTEN, removeHalfWritten, withScratch } from '../run/folder.ts';
import { FIRST_STAGE, foldFiles, type RunFiles } from '../run/layout.ts';
import { withLock } from '../run/lock.ts';
import { readManifest, storedConfig } from '../run/manifest.ts';
import { updateMetrics } from '../run/metrics.ts';
import { isPretrained, openRunPretraining, startStopwatch } from '../run/train.ts';
import type { RunSettings } from '../settings.ts';
import { filesOf, type Launch, type Part, partName, type PlannedRun, PRETRAINING, sharersOf } from './launch.ts';

export type RecipeOf = (run: RunFiles) => Recipe<RunSettings> | Promise<Recipe<RunSettings>>;

export interface Worker {
  launch: Launch;
  recipeOf: RecipeOf;
  /** Its share of the cores, where the run's settings name none. */
  threads?: number | undefined;
  signal?: AbortSignal | undefined;
  context: Context;
}

export type StoppableWorker = Worker & { signal: AbortSignal };

/** Reads a run, and refuses it if another command has changed it since the launch. */
async function openPlanned(planned: PlannedRun, { launch, recipeOf }: Worker) {
  const run = filesOf(launch, planned);
  const app = await recipeOf(run);
  const manifest = await readManifest(run, app.name);
  if (!manifest || (await hashFile(run.manifest)) !== planned.manifestHash) {
    throw new MedalistError('run', `${run.folder} has changed since this job was planned. Run its command again.`);
  }
  return { planned, run, app, manifest, task: app.task, config: storedConfig(run, manifest, app.settings) };
}

type OpenRun = Awaited<ReturnType<typeof openPlanned>>;

/** Runs `work` as the only process in one part of a run. */
export function withPart<T>(
  { planned, part }: { planned: PlannedRun; part: string },
  worker: Worker,
  work: (opened: OpenRun) => Promise<T>,
): Promise<T> {
  const { launch, signal, context } = worker;
  const options = { part, waits: true, note: context.screen.line, ...(signal && { signal }) };
  return withLock(filesOf(launch, planned).folder, async () => work(await openPlanned(planned, worker)), options);
}

/** The one part that every job of a run writes. */
export const METRICS = 'metrics';

/** Gives `work` the engine, a scratch folder, and a way to add its time to the run's metrics. */
async function withEngine(
  { planned, run, config, manifest, part }: OpenRun & { part: Part },
  worker: Worker,
  work: (given: {
    engine: Awaited<ReturnType<typeof startFor>>;
    scratch: string;
    afterFold: () => Promise<unknown>;
  }) => Promise<void>,
): Promise<void> {
  const lap = startStopwatch();
  const { modelFolder } = planned;
  const readsModel = modelFolder !== null && (part === PRETRAINING || !manifest.makesEncoder);
  if (
    readsModel &&
    (!existsSync(modelFolder) || (await fingerprintModel(modelFolder)) !== manifest.fingerprints.model)
  ) {
    throw new MedalistError(
      'model',
      `${modelFolder} is not the model that this job was planned with. Keep it unchanged, where every host can read it.`,
    );
  }
  const engine = await startFor({ ...config, threads: config.threads ?? worker.threads ?? null }, worker.context);
  // Without the signal: a stopped job's time counts too.
  const afterFold = () =>
    withPart({ planned, part: METRICS }, { ...worker, signal: undefined }, (opened) =>
      updateMetrics(run, { ...opened, seconds: lap() }),
    );
  const scratch = join(run.scratch, partName(part));
  try {
    await withScratch(scratch, () => work({ engine, scratch, afterFold }));
  } catch (error) {
    await afterFold().catch(() => undefined);
    throw error;
  }
}

async function pretrain(opened: OpenRun, worker: StoppableWorker): Promise<void> {
  const { planned, run, config, manifest } = opened;
  if (await isPretrained(run)) return;
  await withEngine({ ...opened, part: PRETRAINING }, worker, async ({ scratch, afterFold }) => {
    const model = planned.modelFolder ?? config.model;
    const found = await findOrigin(pretrainConfig.parse({ ...config, model }), worker.context);
    const origin = { ...found, config: { ...found.config, model: config.model } };
    const pretraining = await openRunPretraining({ origin, prepared: run, manifest }, scratch, worker.context);
    await pretraining.run(run.pretrained, worker.signal);
    await afterFold();
  });
}

/** The record comes last, since it marks the model as whole. */
async function copyPretrained(from: string, to: string): Promise<void> {
  const { record, checkpoint } = pretrainFiles(from);
  const copy = (name: string) => writeWhole(join(to, name), createReadStream(join(from, name)));
  for (const entry of await readdir(from, { withFileTypes: true })) {
    const isModels = ![record, checkpoint].includes(join(from, entry.name)) && !HALF_WRITTEN.test(entry.name);
    if (entry.isFile() && isModels) await copy(entry.name);
  }
  await removeHalfWritten(to);
  await rm(pretrainFiles(to).checkpoint, { force: true });
  await writeWhole(pretrainFiles(to).record, createReadStream(record));
}

/** Pre-trains in the run that has come furthest, and gives the model to all that share it. */
async function pretrainOnce(first: PlannedRun, worker: StoppableWorker): Promise<void> {
  const { launch } = worker;
  const sharers = sharersOf(launch, first);
  async function findSource(): Promise<PlannedRun> {
    for (const run of sharers) if (await isPretrained(filesOf(launch, run))) return run;
    for (const run of sharers) if (await hasPretrainedWork(filesOf(launch, run).pretrained)) return run;
    return first;
  }
  const source = await findSource();
  await withPart({ planned: source, part: PRETRAINING }, worker, async (opened) => {
    await pretrain(opened, worker);
    for (const planned of sharers.filter((run) => run !== source)) {
      await withPart({ planned, part: PRETRAINING }, worker, async ({ run }) => {
        if (!(await isPretrained(run))) await copyPretrained(opened.run.pretrained, run.pretrained);
      });
    }
  });
}

export async function isFinished(launch: Launch, planned: PlannedRun, part: Part): Promise<boolean> {
  if (part !== PRETRAINING) return existsSync(foldFiles(filesOf(launch, planned), part).result);
  return (await Promise.all(sharersOf(launch, planned).map((run) => isPretrained(filesOf(launch, run))))).every(
    Boolean,
  );
}

/** What a part needs and does not have, in words. */
export async function missingFor(launch: Launch, planned: PlannedRun, part: Part): Promise<string | null> {
  if (part === PRETRAINING) return null;
  if (planned.pretrainingKey !== null && !(await isPretrained(filesOf(launch, planned)))) return 'the pre-training';
  if (part === FIRST_STAGE || !planned.hasFirstStage) return null;
  return (await isFinished(launch, planned, FIRST_STAGE)) ? null : 'the first stage';
}

/** Trains one part of a run, unless another process has finished it meanwhile. */
export function trainPart(planned: PlannedRun, part: Part, worker: StoppableWorker): Promise<void> {
  if (part === PRETRAINING) return pretrainOnce(planned, worker);
  const { signal, context } = worker;
  return withPart({ planned, part: partName(part) }, worker, async (opened) => {
    const { run, task, config, manifest } = opened;
    const files = foldFiles(run, part);
    if (existsSync(files.folder)) await removeHalfWritten(files.folder);
    if (existsSync(files.result)) return rm(files.checkpoint, { force: true });
    await withEngine({ ...opened, part }, worker, async ({ scratch, ...loop }) => {
      const modelFolder = manifest.makesEncoder ? run.pretrained : planned.modelFolder;
      const trainer = await task.openTrainer({ config, modelFolder, run, scratchFolder: scratch });
      try {
        await trainFolds(part === FIRST_STAGE ? [] : [part], {
          ...{ ...loop, trainer, run, signal },
          ...{ seed: config.seed, metric: task.metric, screen: context.screen },
        });
      } finally {
        trainer.close();
      }
    });
  });
}
