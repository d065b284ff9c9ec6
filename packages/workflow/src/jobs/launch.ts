// A launch is one command's runs and the jobs that train them. Its folder is all that a worker is told.
import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { at } from '@medalist/core';
import { z } from 'zod';
import { readJson, writeJson } from '../json.ts';
import { FIRST_STAGE, type FoldId, type RunFiles, runFiles } from '../run/layout.ts';

const LAUNCHES = 'medalist-jobs';

export const PRETRAINING = 'pretraining';

const plannedRun = z.object({
  /** Its folder within `--out`, which is '' for `--out` itself. */
  name: z.string(),
  /** The settings that set it apart from the others, as typed. */
  values: z.record(z.string(), z.string()),
  /** Of its `run.json`. */
  manifestHash: z.string(),
  /** Where `model` was found. */
  modelFolder: z.string().nullable(),
  /** Equal among runs whose pre-training would give the same weights. Null where there is none. */
  pretrainingKey: z.string().nullable(),
  hasFirstStage: z.boolean(),
  folds: z.array(z.union([z.int(), z.literal('refit')])),
});

const planSchema = z.object({
  executor: z.enum(['none', 'local', 'slurm']),
  /** The name of all its jobs in Slurm's queue. */
  queueName: z.string(),
  metric: z.string(),
  runs: z.array(plannedRun),
  /** In a sweep, how many trials go on after their first fold. */
  keep: z.int().nullable(),
});

export type PlannedRun = z.infer<typeof plannedRun>;
export type Plan = z.infer<typeof planSchema>;

export interface Launch extends Plan {
  folder: string;
  out: string;
}

export type Part = FoldId | typeof FIRST_STAGE | typeof PRETRAINING;

export interface Job {
  /** Counted through all rounds. It is also the index in Slurm's arrays. */
  number: number;
  part: Part;
  /** In a sweep's last round, a place in the ranking by first folds, which is known only by then. */
  run: PlannedRun | number;
}

export const filesOf = ({ out }: Pick<Launch, 'out'>, { name }: Pick<PlannedRun, 'name'>): RunFiles =>
  runFiles(join(out, name));

export const planFile = (folder: string) => join(folder, 'plan.json');

/** `job` is a job's number, or `gather`. */
export function jobFiles({ folder }: Pick<Launch, 'folder'>, job: number | string) {
  return { log: join(folder, `job-${job}.log`), note: join(folder, `job-${job}.json`) };
}

/** The part of a run that a job locks. */
export const partName = (part: Part) => (typeof part === 'number' ? `fold-${part}` : part);

/** The runs that one pre-training serves. */
export const sharersOf = ({ runs }: Pick<Plan, 'runs'>, { pretrainingKey }: PlannedRun) =>
  runs.filter((run) => run.pretrainingKey === pretrainingKey);

/** The jobs of one round are independent, and need only those of earlier rounds. */
export function roundsOf({ runs, keep }: Pick<Plan, 'runs' | 'keep'>): Job[][] {
  type Unnumbered = Omit<Job, 'number'>;
  const pretrains = (run: PlannedRun) => run.pretrainingKey !== null && at(sharersOf({ runs }, run), 0) === run;
  const later = (place: number) =>
    at(runs, 0)
      .folds.slice(1)
      .map((part) => ({ run: place, part }));
  const rounds: Unnumbered[][] = [
    runs.filter(pretrains).map((run) => ({ run, part: PRETRAINING })),
    runs.filter((run) => run.hasFirstStage).map((run) => ({ run, part: FIRST_STAGE })),
    runs.flatMap((run) => run.folds.slice(0, keep === null ? Infinity : 1).map((part) => ({ run, part }))),
    [...Array(Math.min(keep ?? 0, runs.length)).keys()].flatMap(later),
  ];
  let number = 0;
  return rounds.filter((round) => round.length > 0).map((round) => round.map((job) => ({ ...job, number: number++ })));
}

export async function readLaunch(folder: string): Promise<Launch> {
  return { ...(await readJson(planFile(folder), planSchema, 'run')), folder, out: dirname(dirname(folder)) };
}

async function lastNumber(out: string): Promise<number> {
  const launches = join(out, LAUNCHES);
  const names = existsSync(launches) ? await readdir(launches) : [];
  return Math.max(
    0,
    ...names.filter((name) => /^\d+$/.test(name) && existsSync(planFile(join(launches, name)))).map(Number),
  );
}

export async function readLastLaunch(out: string): Promise<Launch | null> {
  const number = await lastNumber(out);
  return number === 0 ? null : readLaunch(join(out, LAUNCHES, String(number)));
}

/** Each launch has a folder of its own, so that old logs stay and a job left in a queue keeps its plan. */
export async function writeLaunch(out: string, plan: Plan): Promise<Launch> {
  const folder = join(out, LAUNCHES, String((await lastNumber(out)) + 1));
  await writeJson(planFile(folder), plan);
  return { ...plan, folder, out };
}
