// The command that an executor starts its workers with.
import { resolve } from 'node:path';
import { at, MedalistError } from '@medalist/core';
import { announceStop, Interrupted, withInterrupts } from '../cli/interrupts.ts';
import { countOption } from '../cli/options.ts';
import { type Command, defineCommand } from '../commands/command.ts';
import { gather } from './gather.ts';
import { type Job, readLaunch, roundsOf } from './launch.ts';
import type { RecipeOf, Worker } from './parts.ts';
import { GATHER, requeue } from './slurm.ts';
import { doJob } from './work.ts';

const stopSelf = () => void process.kill(process.pid, 'SIGTERM');

function doJobUntilStopped(job: Job, worker: Worker): Promise<void> {
  return withInterrupts((signal) => {
    announceStop(signal, worker.context.screen);
    return doJob(job, { ...worker, signal });
  });
}

/** Slurm requeues a job that it pre-empts, but not one that reaches its time limit, of which SIGUSR2 warns. */
async function doSlurmJob(job: Job, worker: Worker, arrayId: string): Promise<void> {
  const { screen } = worker.context;
  const seen = { warning: false, step: false };
  process.on('SIGUSR2', () => {
    seen.warning = true;
    stopSelf();
  });
  const progress: typeof screen.progress = (...args) => {
    seen.step = true;
    screen.progress(...args);
  };
  try {
    await doJobUntilStopped(job, { ...worker, context: { ...worker.context, screen: { ...screen, progress } } });
  } catch (error) {
    if (!(error instanceof Interrupted && seen.warning)) throw error;
    // Such a job would come back for ever.
    if (!seen.step)
      screen.line('The time limit came before any step was trained. Raise it, as with --slurm time=4:00:00.');
    else {
      screen.line('The time limit is near, so this job goes back to the queue.');
      await requeue(arrayId, job);
    }
    throw error;
  }
}

export function jobCommand(recipeOf: RecipeOf): Command {
  return defineCommand({
    summary: 'Do one job of a plan. The executors call this.',
    operands: ['FOLDER', 'NUMBER'],
    options: {
      threads: { value: 'N', help: 'Unless the run sets them' },
      attached: { help: 'Stop when standard input closes' },
    },
    async run(options, context) {
      const launch = await readLaunch(resolve(context.typedIn, at(options.operands, 0)));
      const typed = at(options.operands, 1);
      if (typed === GATHER) return gather({ launch, recipeOf, context });
      const job = roundsOf(launch)
        .flat()
        .find(({ number }) => String(number) === typed);
      if (!job) throw new MedalistError('config', `${launch.folder} has no job ${typed}.`);

      const { SLURM_ARRAY_JOB_ID: arrayId, SLURM_CPUS_ON_NODE: cpus } = process.env;
      if (launch.executor === 'slurm' && arrayId !== undefined) {
        return doSlurmJob(job, { launch, recipeOf, context, threads: Number(cpus) || undefined }, arrayId);
      }
      const parent = options.has('attached') ? process.stdin.once('end', stopSelf).resume() : undefined;
      try {
        await doJobUntilStopped(job, { launch, recipeOf, context, threads: countOption(options, 'threads') });
      } finally {
        parent?.destroy();
      }
    },
  });
}
