import type { EpochSummary, TrainEvent } from '@medalist/tasks';
import type { z } from 'zod';
import type { FoldFiles, FoldId, RunFiles } from './run/layout.ts';
import type { RunSettings } from './settings.ts';

/** Everything that the shared commands need to know about a competition. */
export interface App<Config extends RunSettings> {
  /** Also the name of its package, and of its folders under `datasets/` and `runs/`. */
  name: string;
  summary: string;
  /** File names inside a data folder. */
  files: { train: string; test: string };
  /** One flat object: `runSettings`, the task's settings and the app's own. */
  settings: z.ZodType<Config> & { shape: Record<string, z.ZodType> };
  presets: Record<'quick' | 'competition', Partial<Config>>;
  task: Task<Config>;
}

/** Paths of the files that one run reads. */
export interface DataFiles {
  train: string;
  test: string;
  extra: readonly string[];
}

/** What differs between kinds of task. The commands, the run folder and the fold loop know only this. */
export interface Task<Config> {
  /** The metric's name, as `metrics.json` gives it. Higher is better. */
  metric: string;
  /** Settings that `prepare` never reads, so that changing them keeps the prepared files. */
  trainingKeys: readonly string[];
  /** Checks the data and writes `run.examples`, `run.folds` and `run.tokens`. `run.tokenizer` is already there. */
  prepare(job: { config: Config; data: DataFiles; modelFolder: string; run: RunFiles }): Promise<Preparation>;
  /** Reads all that it needs from `run` before it returns. */
  openTrainer(job: TrainerJob<Config>): Promise<FoldTrainer>;
  /** The metric over these folds' pooled out-of-fold predictions, or null where it is undefined. */
  scoreFolds(run: RunFiles, folds: readonly number[]): Promise<number | null>;
  /** Checks and writes a submission, and returns its number of rows. */
  submit(job: SubmitJob<Config>): Promise<number>;
  score(files: { truth: string; submission: string }): Promise<number>;
}

export interface Preparation {
  foldCount: number;
  /** What the user should know about the data: its size, rare classes, truncation. */
  notes: string[];
}

export interface TrainerJob<Config> {
  config: Config;
  modelFolder: string;
  run: RunFiles;
  /** An empty folder, removed afterwards. */
  scratchFolder: string;
}

export interface FoldTrainer {
  /** Trains one fold, from its checkpoint if there is one, and writes its model and predictions. */
  fit(job: FoldJob): Promise<FoldOutcome>;
  close(): void;
}

export interface FoldJob {
  fold: FoldId;
  seed: number;
  files: FoldFiles;
  signal: AbortSignal;
  onEvent: (event: TrainEvent) => void;
}

export interface FoldOutcome {
  /** Null for a refit, and where the metric is undefined on the fold's rows. */
  score: number | null;
  history: EpochSummary[];
  keptEpoch: number;
  steps: number;
  trainTokens: number;
  trainSeconds: number;
}

/** A run and those of its models whose mean is its prediction. */
export interface Member<Config> {
  run: RunFiles;
  config: Config;
  folds: readonly FoldId[];
  /** Test rows that the run has not seen. Null where its stored predictions serve. */
  freshTestFile: string | null;
}

export interface SubmitJob<Config> {
  members: readonly Member<Config>[];
  output: string;
  /** An empty folder, removed afterwards. */
  scratchFolder: string;
  note: (text: string) => void;
}
