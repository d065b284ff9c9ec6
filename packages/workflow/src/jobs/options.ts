import type { Options, OptionSpecs } from '../cli/options.ts';

export const EXECUTOR_OPTIONS = {
  executor: { value: 'local|slurm', help: 'Train the folds side by side, on this machine or on a cluster' },
  devices: { value: 'I,J,...', help: 'The GPUs of --executor local; default all' },
  workers: { value: 'N', help: 'How many jobs --executor local runs at a time; default by the GPUs or cores' },
  slurm: { value: 'NAME=VALUE', repeats: true, help: 'An option of sbatch, such as partition=gpu or time=4:00:00' },
  'slurm-gather': { value: 'NAME=VALUE', repeats: true, help: 'One for only the last step, which needs no GPU' },
} satisfies OptionSpecs<string>;

export const JOB_OPTIONS = {
  seeds: { value: 'A,B,...', help: 'One run for each seed, all on the same folds, in folders under --out' },
  models: { value: 'A,B,...', help: 'One run for each model, and for each of --seeds' },
  ...EXECUTOR_OPTIONS,
} satisfies OptionSpecs<string>;

/** Whether a `train` is more than one run in this process. */
export const asksForJobs = (options: Options<string>) => Object.keys(JOB_OPTIONS).some((name) => options.has(name));
