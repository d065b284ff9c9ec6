// From `--slurm NAME=VALUE` to sbatch's arguments. They are passed as arguments, so no shell ever reads them.
import { MedalistError } from '@medalist/core';
import type { Needs } from './slots.ts';

/** They tie the jobs to each other, to their logs and to `status`. */
const RESERVED = [
  ...['array', 'chdir', 'clusters', 'dependency', 'error', 'job-name', 'open-mode', 'output'],
  ...['parsable', 'signal', 'test-only', 'wait', 'wrap'],
];

const ABOUT_GPUS = /^--(gres|gpu|[a-z-]+-per-gpu)/;

/** Seconds before the time limit at which a job writes its checkpoint and goes back to the queue. */
const WARNING_SECONDS = 120;

export function readSlurmOptions(typed: readonly string[]): string[] {
  return typed.map((text) => {
    const name = /^([a-z][a-z-]+)(=|$)/.exec(text)?.[1];
    if (name === undefined) {
      throw new MedalistError(
        'config',
        `--slurm ${text}: write the long name of an sbatch option, such as --slurm time=4:00:00.`,
      );
    }
    if (RESERVED.includes(name))
      throw new MedalistError('config', `--slurm ${text}: Medalist sets ${name} itself. Leave it out.`);
    return `--${text}`;
  });
}

export const namesGpus = (args: readonly string[]) => args.some((arg) => /^--(gpus|gres=.*gpu)/.test(arg));

/** Whether the chosen partition, or else the default one, has GPUs. `listing` is that of `sinfo -o '%P %G'`. */
export function offersGpus(listing: string, args: readonly string[], fromEnvironment: string | undefined): boolean {
  const typed = args.findLast((arg) => arg.startsWith('--partition='))?.slice('--partition='.length);
  const chosen = (typed ?? fromEnvironment)?.split(',');
  return listing.split('\n').some((line) => {
    const [partition = '', resources = ''] = line.trim().split(/\s+/);
    const isChosen = chosen ? chosen.includes(partition.replace(/\*$/, '')) : partition.endsWith('*');
    return isChosen && /(^|,)gpu:/.test(resources);
  });
}

/** Of a job that trains. The user's come last, where they win. */
export function trainingArguments(own: readonly string[], { device, replicas, threads }: Needs): string[] {
  return [
    ...['--nodes=1', '--ntasks=1', '--requeue', `--signal=B:USR2@${WARNING_SECONDS}`],
    ...(threads === null || own.some((arg) => arg.startsWith('--cpus-per-')) ? [] : [`--cpus-per-task=${threads}`]),
    ...(device === 'gpu' && !namesGpus(own) ? [`--gres=gpu:${replicas}`] : []),
    ...own,
  ];
}

/** Of the step that gathers, which needs no GPU. */
export function gatherArguments(own: readonly string[], forGather: readonly string[]): string[] {
  return ['--nodes=1', '--ntasks=1', '--requeue', ...own.filter((arg) => !ABOUT_GPUS.test(arg)), ...forGather];
}
