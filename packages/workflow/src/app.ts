import type { BlendMethodName } from '@medalist/ensemble';
import type { EpochSummary, TrainEvent } from '@medalist/tasks';
import type { z } from 'zod';
import type { Cell } from './classify/description.ts';
import type { Context } from './cli/context.ts';
import type { Command } from './commands/command.ts';
import type { Exporting } from './export/hooks.ts';
import type { Reporting } from './report/hooks.ts';
import type { FoldFiles, FoldId, RunFiles } from './run/layout.ts';
import type { FoldResults } from './run/results.ts';
import type { RunSettings } from './settings.ts';
import type { SpanReport } from './span/report.ts';
import type { TagReport } from './tag/report.ts';

/** What training needs to know, wherever its rows come from. */
export interface Recipe<Config> {
  /** Stored in each run. An app's is also the name of its package, and of its folders under `datasets/` and `runs/`. */
  name: string;
  /** One flat object: `runSettings`, the task's settings and the app's own. */
  settings: z.ZodType<Config> & { shape: Record<string, z.ZodType> };
  task: Task<Config>;
  /** How to read a row of unlabelled text that lacks the training file's columns. */
  unlabelled?: UnlabelledRows;
}

export interface UnlabelledRows {
  columns: readonly string[];
  text(cell: Cell): string;
}

/** Gives a row's texts for the corpus. */
export interface TextReader {
  columns: readonly string[];
  read(cell: Cell): readonly string[];
  /** Reads a training or test file that is no table of such rows. */
  readFile?(path: string): AsyncIterable<string>;
}

export function unlabelledReader({ unlabelled }: Pick<Recipe<unknown>, 'unlabelled'>): TextReader | undefined {
  return unlabelled && { columns: unlabelled.columns, read: (cell) => [unlabelled.text(cell)] };
}

/** Everything that the shared commands need to know about a competition. */
export interface App<Config extends RunSettings> extends Recipe<Config> {
  summary: string;
  /** File names inside a data folder. */
  files: { train: string; test: string };
  /** Other names under which a data folder may hold one of `files`. */
  otherNames?: Readonly<Record<string, readonly string[]>>;
  /** A file of texts for pre-training, which a data folder may lack. */
  unlabelled?: UnlabelledRows & { file: string };
  /** The name of a file of corrections to the training labels, which a data folder may lack. Only tagging reads one. */
  corrections?: string;
  presets: Record<'quick' | 'competition', Partial<Config>>;
  /** Its own commands, by name, beside the shared ones. */
  commands?: Readonly<Record<string, Command>>;
}

/** Paths of the files that one run reads. */
export interface DataFiles {
  train: string;
  /** The rows to validate on, in place of folds. */
  valid: string | null;
  test: string | null;
  extra: readonly string[];
  /** More texts for pre-training. */
  unlabelled?: readonly string[];
  /** Changes to the training file's tags. */
  corrections?: string | null;
}

/** What differs between kinds of task. The commands, the run folder and the fold loop know only this. */
export interface Task<Config> extends Reporting<Config>, Exporting<Config> {
  /** The metric's name, as `metrics.json` gives it. Higher is better. */
  metric: string;
  /** The columns that it reads of a training file. Runs can be blended only if they read the same ones. */
  columns: readonly string[];
  /** Settings that `prepare` never reads, so that changing them keeps the prepared files. */
  trainingKeys: readonly string[];
  /** Those of them that no model's weights depend on, so that they may change on a trained run. */
  decodingKeys?: readonly string[];
  /** Refuses settings that the task cannot use, before anything is read. */
  checkConfig?(config: Config): void;
  /** The texts of a training or test row that the encoder reads. */
  textReader(config: Config): TextReader;
  /** Checks the data and writes the `PREPARED` files. A run of TF-IDF has no encoder. */
  prepare(job: { config: Config; data: DataFiles; encoder: EncoderPlan | null; run: RunFiles }): Promise<Preparation>;
  /** Reads all that it needs from `run` before it returns. */
  openTrainer(job: TrainerJob<Config>): Promise<FoldTrainer>;
  /** Scores the finished folds' pooled out-of-fold predictions, and rewrites the files that derive from them. */
  summarise(run: RunFiles, results: FoldResults, config: Config): Promise<Summary>;
  /** Lines to print after training. */
  describe?(summary: Summary): string[];
  /** Checks and writes a submission, and returns its number of rows. */
  submit(job: SubmitJob<Config>): Promise<number>;
  score(files: { truth: string; submission: string }): Promise<number>;
  /** Compares the methods, prints their table, and writes the blend as a run. */
  blend(job: BlendJob<Config>, context: Context): Promise<void>;
  /** Writes the vote over some submissions, and returns its number of rows. */
  vote(job: VoteJob): Promise<number>;
}

/** Scores over pooled out-of-fold predictions; null where the metric is undefined. */
export interface Scores {
  oof: number | null;
  /** Of each model in the run on its own, and of `constant`, which reads no text. */
  models: Record<string, number | null>;
}

export interface Summary extends Scores {
  targets: Record<string, Scores & { metric: string }>;
  tagging?: TagReport;
  answering?: SpanReport;
}

export interface EncoderPlan {
  /** The longest sequence that it takes. */
  positions: number;
  /** Puts its tokenizer in the run, and returns notes. It may read a large corpus, so it comes after every check. */
  writeTokenizer(): Promise<string[]>;
}

export interface Preparation {
  foldCount: number;
  /** What the user should know about the data: its size, rare classes, truncation. */
  notes: string[];
}

export interface TrainerJob<Config> {
  config: Config;
  modelFolder: string | null;
  run: RunFiles;
  /** An empty folder, removed afterwards. */
  scratchFolder: string;
}

export interface FoldTrainer {
  /** Trains one fold, from its checkpoint if there is one, and writes its model and predictions. */
  fit(job: FoldJob): Promise<FoldOutcome>;
  /** Trains the model that every fold then starts from, and writes it. */
  fitFirstStage?: ((job: StageJob) => Promise<FoldOutcome>) | undefined;
  close(): void;
}

export interface StageJob {
  seed: number;
  files: FoldFiles;
  signal: AbortSignal;
  onEvent: (event: TrainEvent) => void;
}

export interface FoldJob extends StageJob {
  fold: FoldId;
  /** Those of the first stage, if there is one. */
  firstStage: FoldFiles;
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
  /** Where the run is a blend, what it combines, in order. Null stands for a file of predictions made elsewhere. */
  blended?: readonly (Member<Config> | null)[];
}

export interface BlendJob<Config> {
  app: Recipe<Config>;
  /** At least one. The first supplies the rows, labels and folds. */
  runs: readonly RunFiles[];
  /** Predictions made elsewhere. */
  files: readonly { oof: string; test: string | null }[];
  /** Null keeps the best. */
  method: BlendMethodName | null;
  out: RunFiles;
  overwrite: boolean;
}

export interface VoteJob {
  submissions: readonly string[];
  output: string;
  note: (text: string) => void;
}

export interface SubmitJob<Config> {
  /** `freshTestFile` holds rows that the run has not seen. It is null where the stored predictions serve. */
  members: readonly (Member<Config> & { freshTestFile: string | null })[];
  output: string;
  note: (text: string) => void;
}
