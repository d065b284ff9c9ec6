import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { at, MedalistError } from '@medalist/core';
import { z } from 'zod';
import { type Context, shownPath } from '../cli/context.ts';
import { counted } from '../cli/format.ts';
import { type Command, defineCommand } from '../commands/command.ts';
import { readJson } from '../json.ts';
import { pretrainFiles } from '../pretrain/record.ts';
import { FIRST_STAGE, foldFiles, type RunFiles, runFiles } from '../run/layout.ts';
import { readClaims } from '../run/lock.ts';
import { wantedFolds } from '../run/train.ts';
import { filesOf, jobFiles, type Launch, PRETRAINING, readLastLaunch } from './launch.ts';
import { type Activity, describeProgress, isUnderWay, type JobProgress, readProgress } from './progress.ts';
import { readScores } from './ranking.ts';
import { describeResults } from './results.ts';
import { cancelCommand, GATHER, readQueue } from './slurm.ts';
import { EXECUTOR } from './start.ts';

const runSchema = z.object({
  foldCount: z.int(),
  makesEncoder: z.boolean().default(false),
  config: z.object({ refit: z.boolean().default(false) }),
});

/** A run that has no jobs of its own, seen as if it had. */
async function asLaunch(run: RunFiles): Promise<Launch> {
  if (!existsSync(run.manifest)) {
    throw new MedalistError('run', `${run.folder} holds no run and no jobs. Give the --out of train or sweep.`);
  }
  const { foldCount, makesEncoder, config } = await readJson(run.manifest, runSchema, 'run');
  const planned = {
    ...{ name: '', values: {}, manifestHash: '', modelFolder: null, pretrainingKey: makesEncoder ? '' : null },
    hasFirstStage: existsSync(foldFiles(run, FIRST_STAGE).folder),
    folds: wantedFolds(foldCount, config.refit, undefined),
  };
  const metric = (await readScores(run))?.metric ?? 'score';
  return { executor: 'none', queueName: '', metric, runs: [planned], keep: null, folder: run.scratch, out: run.folder };
}

/** Work that an earlier command began shows by its checkpoint. */
function withCheckpoint(launch: Launch, progress: JobProgress): JobProgress {
  const { run, part } = progress.job;
  if (progress.state !== 'not started' || typeof run === 'number') return progress;
  const files = filesOf(launch, run);
  const { checkpoint } = part === PRETRAINING ? pretrainFiles(files.pretrained) : foldFiles(files, part);
  return existsSync(checkpoint) ? { ...progress, state: 'begun', detail: 'with a checkpoint' } : progress;
}

async function showStatus(out: string, context: Context): Promise<void> {
  const { line } = context.screen;
  const launch = (await readLastLaunch(out)) ?? (await asLaunch(runFiles(out)));
  const claims = (await readClaims(out)).filter(({ isAlive }) => isAlive);
  const queue = await readQueue(launch);
  const hasExecutor = claims.some(({ part }) => part === EXECUTOR);
  const activityOf: Activity = ({ number }, note) => {
    const queued = queue.get(String(number));
    if (queued) return queued.isRunning ? 'running' : { waitsFor: `Slurm's reason is ${queued.reason}` };
    if (!hasExecutor) return null;
    return note === null ? { waitsFor: '' } : note.state === 'running' ? 'running' : null;
  };

  const progress = (await readProgress(launch, activityOf)).map((job) => withCheckpoint(launch, job));
  for (const job of progress) line(describeProgress(launch, job, context));
  const finished = progress.filter(({ state }) => state === 'finished').length;
  line(`${finished} of ${counted(progress.length, 'job')} finished.`);
  if (queue.size > 0) {
    const gathering = queue.has(GATHER) && !progress.some(isUnderWay) ? ' Only the gathering is left.' : '';
    line(`Slurm has ${queue.size} in its queue.${gathering} To stop them: ${cancelCommand(launch)}`);
  } else if (claims.length > 0) {
    line(`In use by ${[...new Set(claims.map(({ owner }) => owner))].join(', ')}.`);
  } else {
    for (const text of await describeResults(launch, context)) line(text);
    const { log } = jobFiles(launch, GATHER);
    if (existsSync(log)) line(`Log of the gathering: ${shownPath(context, log)}`);
    if (finished < progress.length)
      line('Nothing is running. To continue, run the same command again, without --overwrite.');
  }
}

export function statusCommand(): Command {
  return defineCommand({
    summary: "Show how far a run, several runs or a sweep have come, on this machine or in Slurm's queue.",
    operands: ['FOLDER'],
    options: {},
    run: ({ operands }, context) => showStatus(resolve(context.typedIn, at(operands, 0)), context),
  });
}
