// Which executor a command line asks for.
import { MedalistError } from '@medalist/core';
import { type Build, describeCpu, ensureBinding, findNvidiaCards } from '@medalist/engine';
import type { Context } from '../cli/context.ts';
import { didYouMean } from '../cli/nearest.ts';
import { countOption, type Options } from '../cli/options.ts';
import { type RunSettings, usesEncoder } from '../settings.ts';
import type { Job, Launch } from './launch.ts';
import { runLocally } from './local.ts';
import type { StoppableWorker } from './parts.ts';
import { type Needs, slotsOf } from './slots.ts';
import { chooseSlurmArguments, submitToSlurm } from './slurm.ts';
import { namesGpus, readSlurmOptions } from './slurm-options.ts';
import { doJob } from './work.ts';

export type Executor =
  | { name: 'none' | 'local'; run(rounds: readonly Job[][], worker: StoppableWorker): Promise<void> }
  | { name: 'slurm'; submit(jobs: { launch: Launch; rounds: readonly Job[][] }, context: Context): Promise<void> };

const OWN_OPTIONS = { local: ['devices', 'workers'], slurm: ['slurm', 'slurm-gather'] };

/** Refuses an unknown executor, and the options of one that is not chosen. */
export function checkExecutorOptions(options: Options<string>): void {
  const name = options.one('executor');
  const known = Object.keys(OWN_OPTIONS);
  if (name !== undefined && !known.includes(name)) {
    throw new MedalistError('config', `There is no executor "${name}". ${didYouMean(name, known)}`);
  }
  for (const [executor, own] of Object.entries(OWN_OPTIONS)) {
    const stray = executor === name ? undefined : own.find((option) => options.has(option));
    if (stray)
      throw new MedalistError('config', `--${stray} is for --executor ${executor}. Add that, or leave it out.`);
  }
}

/** What serves the most demanding of the runs. */
function needsOf(configs: readonly RunSettings[]): Needs {
  const devices = configs.filter(usesEncoder).map(({ device }) => device);
  return {
    device: (['gpu', 'auto'] as const).find((device) => devices.includes(device)) ?? 'cpu',
    replicas: Math.max(...configs.map(({ replicas }) => replicas)),
    threads: Math.max(...configs.map(({ threads }) => threads ?? 0)) || null,
  };
}

/** One job after another, in this process. */
async function runHere(rounds: readonly Job[][], worker: StoppableWorker): Promise<void> {
  for (const job of rounds.flat()) {
    if (worker.signal.aborted) return;
    await doJob(job, worker).catch((error: unknown) => {
      if (error instanceof MedalistError) worker.context.screen.line(error.message);
      else if (error !== worker.signal.reason) throw error;
    });
  }
}

/** Checks that the machine or the cluster has what the runs ask for. */
export async function openExecutor(
  options: Options<string>,
  configs: readonly RunSettings[],
  { screen }: Context,
): Promise<Executor> {
  const name = options.one('executor');
  const needs = needsOf(configs);
  if (name === undefined) return { name: 'none', run: runHere };
  /** Here, so that the workers need no network and do not all download it at once. */
  async function setUpEngine(build: Build | undefined): Promise<void> {
    if (configs.some(usesEncoder)) await ensureBinding({ ...(build && { build }), log: screen.line });
  }
  if (name === 'slurm') {
    const [own, forGather] = [readSlurmOptions(options.all('slurm')), readSlurmOptions(options.all('slurm-gather'))];
    const args = await chooseSlurmArguments(own, forGather, needs);
    await setUpEngine(namesGpus(args.training) && needs.device !== 'cpu' ? 'cuda' : 'cpu');
    return { name, submit: (jobs, context) => submitToSlurm(jobs, args, context) };
  }
  const { cores } = describeCpu();
  const cardCount = needs.device === 'cpu' ? 0 : findNvidiaCards().length;
  const slots = slotsOf({ cores, cardCount, visibleDevices: process.env.CUDA_VISIBLE_DEVICES }, needs, {
    devices: options.one('devices'),
    workers: countOption(options, 'workers'),
  });
  await setUpEngine(needs.device === 'cpu' ? 'cpu' : undefined);
  return { name: 'local', run: (rounds, worker) => runLocally(rounds, { slots, cores }, worker) };
}
