// The local executor: one process per job, as many at a time as there are slots.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { open } from 'node:fs/promises';
import { at } from '@medalist/core';
import { shownPath } from '../cli/context.ts';
import { counted } from '../cli/format.ts';
import { type Job, jobFiles, type Launch, roundsOf } from './launch.ts';
import { readNote, writeNote } from './notes.ts';
import type { StoppableWorker } from './parts.ts';
import { workerCommand } from './program.ts';
import { ALL_ENDED, describeProgress, readJobProgress } from './progress.ts';
import { rankByFirstFold } from './ranking.ts';
import type { Slot } from './slots.ts';

const PROGRESS_MILLISECONDS = 1000;

async function runWorker(
  job: Job,
  { slot, threads }: { slot: Slot; threads: number },
  { launch, signal }: StoppableWorker,
): Promise<void> {
  const [node = '', ...args] = workerCommand(launch);
  args.push(String(job.number), '--threads', String(threads), '--attached');
  const log = await open(jobFiles(launch, job.number).log, 'a');
  try {
    if (signal.aborted) {
      await writeNote(launch, job, { state: 'stopped', detail: '' });
      return;
    }
    // The pipe closes with this process, however it ends, and that stops the worker.
    const child = spawn(node, args, { env: { ...process.env, ...slot }, stdio: ['pipe', log.fd, log.fd] });
    const stop = () => child.kill('SIGTERM');
    signal.addEventListener('abort', stop);
    await once(child, 'exit').finally(() => signal.removeEventListener('abort', stop));
    if (((await readNote(launch, job))?.state ?? 'running') !== 'running') return;
    const end = child.signalCode ?? `code ${String(child.exitCode)}`;
    await writeNote(launch, job, { state: end === 'SIGTERM' || end === 'SIGINT' ? 'stopped' : 'killed', detail: end });
  } finally {
    await log.close();
  }
}

/** By the whole round, not by what is left of it: a resumed job keeps its threads, and so its exact numbers. */
function threadsFor(launch: Launch, job: Job, { slots, cores }: { slots: readonly Slot[]; cores: number }): number {
  const round = roundsOf(launch).find((jobs) => jobs.some(({ number }) => number === job.number)) ?? [job];
  return Math.max(Math.floor(cores / Math.min(slots.length, round.length)), 1);
}

export async function runLocally(
  rounds: readonly Job[][],
  machine: { slots: readonly Slot[]; cores: number },
  worker: StoppableWorker,
): Promise<void> {
  const { launch, signal, context } = worker;
  const { screen } = context;
  const total = rounds.flat().length;
  screen.line(
    `${counted(total, 'job')} to do, up to ${machine.slots.length} at a time. Logs: ${shownPath(context, launch.folder)}`,
  );
  const running = new Map<Job, Job['run']>();
  let ended = 0;
  async function showProgress(): Promise<void> {
    const [first] = running;
    if (!first) return;
    const oldest = await readJobProgress(launch, { job: first[0], run: first[1] }, () => 'running');
    if (oldest.state !== 'running' || !running.has(oldest.job)) return;
    screen.progress('Jobs', ended / total, `${ended}/${total} ended. ${describeProgress(launch, oldest, context)}`);
  }
  const timer = setInterval(() => void showProgress().catch(() => undefined), PROGRESS_MILLISECONDS);

  try {
    for (const round of rounds) {
      const threads = threadsFor(launch, at(round, 0), machine);
      const ranking = launch.keep === null ? [] : await rankByFirstFold(launch);
      const queue = [...round];
      async function serve(slot: Slot): Promise<void> {
        for (let job = queue.shift(); job && !signal.aborted; job = queue.shift()) {
          const run = typeof job.run === 'number' ? ranking[job.run]?.run : job.run;
          if (!run) continue;
          running.set(job, run);
          await runWorker(job, { slot, threads }, worker);
          running.delete(job);
          ended++;
          screen.line(describeProgress(launch, await readJobProgress(launch, { job, run }, ALL_ENDED), context));
        }
      }
      // Settled first, so that a fault here leaves no worker behind.
      const served = machine.slots.map(serve);
      await Promise.allSettled(served);
      await Promise.all(served);
    }
  } finally {
    clearInterval(timer);
  }
}
