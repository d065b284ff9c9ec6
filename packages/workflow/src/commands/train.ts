import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { MedalistError } from '@medalist/core';
import { startEngine } from '@medalist/engine';
import type { App } from '../app.ts';
import { type Context, shownPath } from '../cli/context.ts';
import { counted, formatDuration, formatScore } from '../cli/format.ts';
import { withInterrupts } from '../cli/interrupts.ts';
import { trainFolds } from '../run/fold-loop.ts';
import { withRunFolder } from '../run/folder.ts';
import { type FoldId, foldIds, foldTitle } from '../run/layout.ts';
import { type Metrics, updateMetrics } from '../run/metrics.ts';
import { planRun, type RunRequest } from '../run/plan.ts';
import { readResults } from '../run/results.ts';
import type { RunSettings } from '../settings.ts';
import { type Command, defineCommand } from './command.ts';
import { announce, describeSettings, readRequest, RUN_OPTIONS } from './request.ts';

function wantedFolds(foldCount: number, refit: boolean, onlyFold: string | undefined): FoldId[] {
  const all = foldIds(foldCount).filter((fold) => refit || fold !== 'refit');
  if (onlyFold === undefined) return all;
  const only = all.filter((fold) => String(fold) === onlyFold);
  if (only.length > 0) return only;
  throw new MedalistError('config', `--only-fold ${onlyFold}: this run has ${all.join(', ')}. Folds count from 0.`);
}

/** A function that gives the seconds since it was last called. */
function startStopwatch(): () => number {
  let last = performance.now();
  return () => {
    const previous = last;
    last = performance.now();
    return (last - previous) / 1000;
  };
}

/** Trains whichever of the wanted folds the run does not have yet. */
async function train<Config extends RunSettings>(
  request: RunRequest<Config>,
  onlyFold: string | undefined,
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
  const { manifest, modelFolder } = plan;
  for (const note of manifest.notes) screen.line(note);

  const wanted = wantedFolds(manifest.foldCount, config.refit, onlyFold);
  const finished = plan.keepsTrainedWork ? [...(await readResults(run, manifest.foldCount)).keys()] : [];
  for (const fold of wanted) if (finished.includes(fold)) screen.line(`${foldTitle(fold)}: already finished`);
  const pending = wanted.filter((fold) => !finished.includes(fold));
  if (pending.length === 0) {
    await plan.apply();
    return updateMetrics(run, { task, manifest, seconds: 0 });
  }

  // The engine and the trainer come before the plan is applied, so that a missing GPU or weight costs no old run.
  const { device, precision, xla } = config;
  const engine = await startEngine({ device, precision, xla, threads: config.threads ?? undefined, log: screen.line });
  screen.line(
    `Training ${config.model} on ${engine.device} in ${engine.precision}, ${counted(engine.threads, 'thread')}.`,
  );
  const scratchFolder = join(run.scratch, 'trainer');
  await mkdir(scratchFolder);
  const trainer = await task.openTrainer({ config, modelFolder, run: plan.prepared, scratchFolder });
  try {
    await plan.apply();
    const afterFold = () => updateMetrics(run, { task, manifest, seconds: lap() });
    return await withInterrupts(async (signal) => {
      signal.addEventListener('abort', () => screen.line('Stopping once the checkpoint is written.'));
      try {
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
        throw error;
      }
      return afterFold();
    });
  } finally {
    trainer.close();
  }
}

export function trainCommand<Config extends RunSettings>(app: App<Config>): Command {
  return defineCommand({
    summary: 'Train one model per fold. The same command again skips finished folds and resumes the rest.',
    options: {
      ...RUN_OPTIONS,
      'only-fold': { value: 'I', help: 'Train only this fold, counted from 0, and add it to the run' },
    },
    moreHelp: describeSettings(app),
    async run(options, context) {
      const request = await readRequest(app, options, context);
      announce(request, context);
      const metrics = await withRunFolder(request.run, () => train(request, options.one('only-fold'), context));
      const summary = `Out-of-fold ${metrics.metric} ${formatScore(metrics.oof)}, in ${formatDuration(metrics.seconds)}.`;
      context.screen.line([summary, ...metrics.notes].join(' '));
      context.screen.line(`Details: ${shownPath(context, request.run.metrics)}`);
    },
  });
}
