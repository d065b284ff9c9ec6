// Where each job of a launch stands.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { MEMORY_REMEDY } from '@medalist/engine';
import { type Context, shownPath } from '../cli/context.ts';
import { formatScore } from '../cli/format.ts';
import { modelTitle } from '../run/fold-loop.ts';
import {
  filesOf,
  type Job,
  jobFiles,
  type Launch,
  type Part,
  type PlannedRun,
  PRETRAINING,
  roundsOf,
} from './launch.ts';
import { type Note, readNote } from './notes.ts';
import { isFinished } from './parts.ts';
import { rankByFirstFold, readFoldScore } from './ranking.ts';

export interface JobProgress {
  job: Job;
  title: string;
  state: 'finished' | 'running' | 'waiting' | 'stopped' | 'begun' | 'not started' | 'failed' | 'diverged';
  detail: string;
}

type Standing = Pick<JobProgress, 'state' | 'detail'>;

/** What the executor knows of a job: that it runs, why it waits, or null if it has no more to do with it. */
export type Activity = (job: Job, note: Note | null) => 'running' | { waitsFor: string } | null;

export const ALL_ENDED: Activity = () => null;

export function jobTitle(run: PlannedRun | number, part: Part): string {
  const title = part === PRETRAINING ? 'Pre-training' : modelTitle(part);
  if (typeof run === 'number') return `${title} of the trial in place ${run + 1}`;
  return run.name === '' ? title : `${title} of ${run.name}`;
}

/** As Slurm and the C++ library put it. */
const OUT_OF_MEMORY = /oom[-_]kill|out[- ]of[- ]memory|exceeded (job|step) memory limit|bad_alloc/i;

function memoryRemedy({ executor }: Launch): string {
  const more = { slurm: ' Or ask for more, as with --slurm mem=32G.', local: ' Or run fewer --workers.', none: '' };
  return MEMORY_REMEDY + more[executor];
}

async function explainEnd(launch: Launch, job: Job, note: Note | null): Promise<Standing> {
  if (note?.state === 'failed' || note?.state === 'diverged') return { state: note.state, detail: note.detail };
  if (note?.state === 'skipped') return { state: 'not started', detail: note.detail };
  const path = jobFiles(launch, job.number).log;
  const log = existsSync(path) ? await readFile(path, 'utf8') : null;
  const failed = (detail: string) => ({ state: 'failed', detail }) as const;
  if (log?.includes('JavaScript heap out of memory')) {
    return failed("Node's heap is full. Raise its limit, as with NODE_OPTIONS=--max-old-space-size=16384.");
  }
  if (OUT_OF_MEMORY.test(log ?? '')) return failed(`It ran out of memory. ${memoryRemedy(launch)}`);
  if (note?.state === 'killed' && note.detail !== 'SIGKILL') return failed(`Its process ended with ${note.detail}.`);
  if (note?.state === 'killed' || note?.state === 'running') {
    return failed(`It was killed, as the system does when memory runs out. ${memoryRemedy(launch)}`);
  }
  if (note === null && log !== null) return failed('Its process ended before it began to train.');
  return { state: note?.state === 'stopped' ? 'stopped' : 'not started', detail: '' };
}

async function scoreOf(launch: Launch, run: PlannedRun, part: Part): Promise<string> {
  if (typeof part !== 'number') return '';
  return `${launch.metric} ${formatScore((await readFoldScore(filesOf(launch, run), part)) ?? null)}`;
}

/** `run` is the job's, as far as it is known. */
export async function readJobProgress(
  launch: Launch,
  { job, run }: { job: Job; run: Job['run'] },
  activityOf: Activity,
): Promise<JobProgress> {
  const known = { job, title: jobTitle(run, job.part) };
  const note = await readNote(launch, job);
  if (typeof run !== 'number' && (await isFinished(launch, run, job.part))) {
    return { ...known, state: 'finished', detail: await scoreOf(launch, run, job.part) };
  }
  const activity = activityOf(job, note);
  if (activity === null) return { ...known, ...(await explainEnd(launch, job, note)) };
  if (activity !== 'running') return { ...known, state: 'waiting', detail: activity.waitsFor };
  return { ...known, state: 'running', detail: note?.state === 'running' ? note.detail : '' };
}

export const isUnderWay = ({ state }: JobProgress) => state === 'running' || state === 'waiting';

/** In the order of the jobs' numbers. A place in a sweep that no trial has reached has no jobs. */
export async function readProgress(launch: Launch, activityOf: Activity): Promise<JobProgress[]> {
  const ranking = launch.keep === null ? [] : await rankByFirstFold(launch);
  const progress: JobProgress[] = [];
  for (const round of roundsOf(launch)) {
    const placesAreOpen = progress.some(isUnderWay);
    for (const job of round) {
      const run = typeof job.run === 'number' && !placesAreOpen ? ranking[job.run]?.run : job.run;
      if (run !== undefined) progress.push(await readJobProgress(launch, { job, run }, activityOf));
    }
  }
  return progress;
}

export function describeProgress(launch: Launch, { job, title, state, detail }: JobProgress, context: Context): string {
  const { log } = jobFiles(launch, job.number);
  if (state !== 'failed' && state !== 'diverged') return `${title}: ${state}${detail === '' ? '' : `, ${detail}`}`;
  return `${title}: failed. ${detail}${existsSync(log) ? ` Log: ${shownPath(context, log)}` : ''}`;
}

/** Each round's unfinished jobs. */
export async function pendingRounds(launch: Launch): Promise<Job[][]> {
  const progress = await readProgress(launch, () => ({ waitsFor: '' }));
  const pending = new Set(progress.filter(isUnderWay).map(({ job }) => job.number));
  return roundsOf(launch)
    .map((round) => round.filter(({ number }) => pending.has(number)))
    .filter((round) => round.length > 0);
}
