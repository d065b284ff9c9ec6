// From a command line to runs, and from runs to jobs under way.
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { at, MedalistError } from '@medalist/core';
import { type Context, shownPath } from '../cli/context.ts';
import { counted } from '../cli/format.ts';
import { announceStop, withInterrupts } from '../cli/interrupts.ts';
import { type Options, toOptions } from '../cli/options.ts';
import { withRunFolder } from '../run/folder.ts';
import { runFiles } from '../run/layout.ts';
import { withLock } from '../run/lock.ts';
import type { RunRequest } from '../run/plan.ts';
import { type RunSettings, runSettings } from '../settings.ts';
import { checkExecutorOptions, type Executor, openExecutor } from './executor.ts';
import { gather } from './gather.ts';
import { type Launch, readLastLaunch, writeLaunch } from './launch.ts';
import { pendingRounds } from './progress.ts';
import { sweepFile } from './results.ts';
import { cancelCommand, readQueue } from './slurm.ts';
import { type Group, stageRuns, type Variant } from './stage.ts';

/** Reads a `train` command line, and trains nothing. */
export type RequestReader = (options: Options<string>, context: Context) => Promise<RunRequest<RunSettings>>;

export interface Wanted {
  read: RequestReader;
  options: Options<string>;
  /** One named '' is `--out` itself. */
  runs: readonly Omit<Variant, 'request'>[];
  keep: number | null;
}

/** The part of `--out` that the process which runs the jobs holds. */
export const EXECUTOR = 'executor';

const DEFAULT_SEED = runSettings.shape.seed.parse(undefined);

/** Runs of one command have most of their notes in common. */
function withoutRepeats(context: Context): Context {
  const said = new Set<string>();
  function line(text: string): void {
    if (!said.has(text)) context.screen.line(text);
    said.add(text);
  }
  return { ...context, screen: { ...context.screen, line } };
}

async function readGroup({ read, options, runs, keep }: Wanted, context: Context): Promise<Group> {
  const isOne = at(runs, 0).name === '';
  const typedOut = options.one('out');
  const suffix = isOne ? '' : keep === null ? '-runs' : '-sweep';
  const out = typedOut ? resolve(context.typedIn, typedOut) : (await read(options, context)).run.folder + suffix;
  const variants: Variant[] = [];
  for (const { name, values } of runs) {
    const typed = [
      ...options.typed.filter((option) => option.name !== 'out'),
      ...Object.entries(values).map(([key, value]) => ({ name: 'set', value: `${key}=${value}` })),
      { name: 'out', value: join(out, name) },
    ];
    const request = await read(toOptions(typed, options.operands), context);
    const config = { ...request.config };
    // Only runs with the same folds can be ranked, or blended by a fitted method.
    if ('seed' in values) config.foldSeed ??= DEFAULT_SEED;
    if (options.has('devices')) {
      if (config.device === 'cpu')
        throw new MedalistError('config', '--devices names GPUs, and device is cpu. Leave one out.');
      config.device = 'gpu';
    }
    variants.push({ name, values, request: { ...request, config } });
  }
  return { out: runFiles(out), variants, onlyFold: options.one('only-fold'), keep };
}

async function checkOut({ out, variants, keep }: Group, executor: Executor): Promise<void> {
  const refuse = (problem: string) => new MedalistError('run', `${problem} Choose another --out.`);
  if (at(variants, 0).name !== '' && existsSync(out.manifest)) {
    throw refuse(`${out.folder} is a run, and this command needs a folder for several.`);
  }
  if (executor.name === 'slurm' && out.folder.includes('\\')) {
    throw refuse(`Slurm cannot write a log under ${out.folder}, because of its backslash.`);
  }
  const last = await readLastLaunch(out.folder);
  if (keep !== null && existsSync(sweepFile(out.folder)) && (last?.keep ?? null) === null) {
    throw refuse(`${sweepFile(out.folder)} is not that of this folder's last command, and a sweep would replace it.`);
  }
  if (last && (await readQueue(last)).size > 0) {
    throw new MedalistError(
      'run',
      `Slurm still has jobs of ${out.folder}. Wait for them, or stop them: ${cancelCommand(last)}`,
    );
  }
}

async function plan(group: Group, executor: Executor, context: Context): Promise<Launch> {
  await checkOut(group, executor);
  const runs = await stageRuns(group, context);
  const { metric } = at(group.variants, 0).request.app.task;
  const queueName = `medalist-${randomUUID().slice(0, 8)}`;
  return writeLaunch(group.out.folder, { executor: executor.name, queueName, metric, runs, keep: group.keep });
}

/** Prepares the runs, and trains whatever they lack. Under Slurm it returns once that is submitted. */
export async function startJobs(wanted: Wanted, context: Context): Promise<void> {
  const { screen } = context;
  checkExecutorOptions(wanted.options);
  const quiet = withoutRepeats(context);
  const group = await readGroup(wanted, quiet);
  const requests = group.variants.map(({ request }) => request);
  const executor = await openExecutor(
    wanted.options,
    requests.map(({ config }) => config),
    context,
  );
  const runs = counted(requests.length, wanted.keep === null ? 'run' : 'trial');
  screen.line(`Preparing ${runs} in ${shownPath(context, group.out.folder)}`);

  async function planAndSubmit() {
    const launch = await plan(group, executor, quiet);
    const rounds = await pendingRounds(launch);
    // Under the lock, so that the same command typed twice finds the first one's jobs in the queue.
    if (executor.name === 'slurm' && rounds.length > 0) await executor.submit({ launch, rounds }, context);
    return { launch, rounds };
  }
  const { launch, rounds } = await withRunFolder(group.out, planAndSubmit, screen.line);
  if (executor.name === 'slurm' && rounds.length > 0) return;

  const recipeOf = ({ folder }: { folder: string }) =>
    at(
      requests.filter(({ run }) => run.folder === folder),
      0,
    ).app;
  async function work(signal: AbortSignal): Promise<void> {
    announceStop(signal, screen);
    if (rounds.length === 0) screen.line('Every job is already finished.');
    else if (executor.name !== 'slurm') await executor.run(rounds, { launch, recipeOf, context, signal });
    signal.throwIfAborted();
    await gather({ launch, recipeOf, context, signal });
  }
  await withLock(launch.out, () => withInterrupts(work), { part: EXECUTOR });
}
