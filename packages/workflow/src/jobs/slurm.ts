// The Slurm executor: one job array per round, each after the one before, and a last job that gathers.
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { at, codeOf, MedalistError, messageOf, writeWhole } from '@medalist/core';
import { type Context, shownPath } from '../cli/context.ts';
import { counted } from '../cli/format.ts';
import { shellWord } from '../cli/options.ts';
import { type Job, jobFiles, type Launch } from './launch.ts';
import { workerCommand } from './program.ts';
import type { Needs } from './slots.ts';
import { gatherArguments, namesGpus, offersGpus, trainingArguments } from './slurm-options.ts';

export const GATHER = 'gather';

/** The same for everyone: paths reach it as arguments, and `exec` lets Slurm's signals reach the worker. */
const SCRIPT = `#!/bin/sh
exec "$@" "\${SLURM_ARRAY_TASK_ID:-${GATHER}}"
`;

/** Slurm's commands are not installed here. */
class NoSlurm extends MedalistError {}

async function slurm(command: string, args: readonly string[]): Promise<string> {
  // Submitted from within an array, the step that gathers would inherit an index.
  const env = { ...process.env, SLURM_ARRAY_TASK_ID: undefined };
  try {
    return (await promisify(execFile)(command, args, { env })).stdout.trim();
  } catch (cause) {
    if (codeOf(cause) === 'ENOENT') {
      throw new NoSlurm('engine', `${command} was not found. Run this on a Slurm cluster, or use --executor local.`);
    }
    const said = cause instanceof Error && 'stderr' in cause ? String(cause.stderr).trim() : messageOf(cause);
    throw new MedalistError('engine', `${command} failed. Check Slurm and your --slurm options. It said:\n${said}`, {
      cause,
    });
  }
}

export interface SlurmArguments {
  training: string[];
  gather: string[];
}

/** Has Slurm check the options, before any run is touched. */
export async function chooseSlurmArguments(own: string[], forGather: string[], needs: Needs): Promise<SlurmArguments> {
  const listing =
    needs.device === 'auto' && !namesGpus(own) ? await slurm('sinfo', ['--noheader', '--format=%P %G']) : '';
  const device = offersGpus(listing, own, process.env.SBATCH_PARTITION) ? 'gpu' : needs.device;
  const chosen = { training: trainingArguments(own, { ...needs, device }), gather: gatherArguments(own, forGather) };
  for (const args of Object.values(chosen)) await slurm('sbatch', [...args, '--test-only', '--wrap=true']);
  return chosen;
}

export const cancelCommand = ({ queueName }: Launch) => `scancel --name ${queueName}`;

export async function submitToSlurm(
  { launch, rounds }: { launch: Launch; rounds: readonly Job[][] },
  { training, gather }: SlurmArguments,
  context: Context,
): Promise<void> {
  const script = join(launch.folder, 'job.sh');
  await writeWhole(script, SCRIPT);
  const ids: string[] = [];
  async function submit(args: readonly string[], log: string): Promise<void> {
    const printed = await slurm('sbatch', [
      ...[...args, '--parsable', `--job-name=${launch.queueName}`, '--open-mode=append'],
      `--output=${jobFiles({ folder: launch.folder.replaceAll('%', '%%') }, log).log}`,
      // After any end, so that one failure does not hold up the other runs. A job checks for what it needs.
      ...ids.slice(-1).map((id) => `--dependency=afterany:${id}`),
      ...[script, ...workerCommand(launch)],
    ]);
    ids.push(at(printed.split(';'), 0));
  }
  try {
    for (const round of rounds)
      await submit([...training, `--array=${round.map(({ number }) => number).join(',')}`], '%a');
    await submit(gather, GATHER);
  } catch (error) {
    if (ids.length > 0) await slurm('scancel', ids);
    throw error;
  }
  const jobs = counted(rounds.flat().length, 'job');
  for (const line of [
    `Submitted ${jobs} and a step that gathers them, as Slurm jobs ${ids.join(', ')}. Logs: ${shownPath(context, launch.folder)}`,
    `For progress and results: status ${shellWord(shownPath(context, launch.out))}`,
    `To stop them: ${cancelCommand(launch)}`,
  ]) {
    context.screen.line(line);
  }
}

/** What Slurm still has of a launch, by job number or `GATHER`. A machine without Slurm knows of nothing. */
export async function readQueue(launch: Launch): Promise<Map<string, { isRunning: boolean; reason: string }>> {
  if (launch.executor !== 'slurm') return new Map();
  const args = ['--noheader', '--array', '--all', `--name=${launch.queueName}`, '--format=%K %T %r'];
  const listing = await slurm('squeue', args).catch((error: unknown) => {
    if (error instanceof NoSlurm) return '';
    throw error;
  });
  return new Map(
    [...listing.matchAll(/^(\S+) (\S+) (.*)$/gm)].map(([, index = '', state, reason = '']) => [
      /^\d+$/.test(index) ? index : GATHER,
      { isRunning: state === 'RUNNING' || state === 'COMPLETING', reason },
    ]),
  );
}

/** Not by SLURM_JOB_ID: one job of each array has the array's own id, and would take all the others with it. */
export async function requeue(arrayId: string, { number }: Job): Promise<void> {
  await slurm('scontrol', ['requeue', `${arrayId}_${number}`]);
}
