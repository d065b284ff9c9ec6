// One job from start to end, in whichever process it runs.
import { hostname } from 'node:os';
import { MedalistError, messageOf } from '@medalist/core';
import { Interrupted } from '../cli/interrupts.ts';
import type { Screen } from '../cli/screen.ts';
import type { Job } from './launch.ts';
import { type Note, writeNote } from './notes.ts';
import { missingFor, type StoppableWorker, trainPart } from './parts.ts';
import { jobTitle } from './progress.ts';
import { rankByFirstFold } from './ranking.ts';

const NOTE_MILLISECONDS = 2000;

function noteOn(error: unknown): Note {
  if (error instanceof Interrupted) return { state: 'stopped', detail: '' };
  const diverged = error instanceof MedalistError && error.code === 'training';
  return { state: diverged ? 'diverged' : 'failed', detail: messageOf(error) };
}

/** Leaves a note of how the job is doing and how it ended. Throws what ended it. */
export async function doJob(job: Job, worker: StoppableWorker): Promise<void> {
  const { launch, context } = worker;
  let writing = Promise.resolve();
  const note = (next: Note) => (writing = writing.then(() => writeNote(launch, job, next)));
  let lastNoted = -Infinity;
  const screen: Screen = {
    ...context.screen,
    progress(title, share, detail) {
      context.screen.progress(title, share, detail);
      if (performance.now() - lastNoted < NOTE_MILLISECONDS) return;
      lastNoted = performance.now();
      void note({ state: 'running', detail: `${detail}, on ${hostname()}` });
    },
  };

  try {
    await note({ state: 'running', detail: `starting on ${hostname()}` });
    const run = typeof job.run === 'number' ? (await rankByFirstFold(launch))[job.run]?.run : job.run;
    screen.line(`Job ${job.number}: ${jobTitle(run ?? job.run, job.part)}`);
    const missing = run ? await missingFor(launch, run, job.part) : 'a first fold';
    if (run && missing === null) {
      await trainPart(run, job.part, { ...worker, context: { ...context, screen } });
      await note({ state: 'done', detail: '' });
    } else {
      screen.line(`It needs ${missing ?? ''}, which is not finished.`);
      await note({ state: 'skipped', detail: `it needs ${missing ?? ''}` });
    }
  } catch (error) {
    await note(noteOn(error));
    throw error;
  }
}
