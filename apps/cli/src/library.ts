// Medalist from code. Nothing here prints or listens for signals unless asked to.
import { resolve } from 'node:path';
import { at, MedalistError } from '@medalist/core';
import { quote } from '@medalist/data';
import {
  type Cell,
  type Context,
  createScreen,
  DEFAULT_PRESET,
  didYouMean,
  existingFile,
  readChoices,
  runFiles,
} from '@medalist/workflow';
import { type Answers, openAnswerer } from './answers.ts';
import { openRun, taskOfRun } from './recipe.ts';
import type { LabelReport } from './report.ts';
import { askedSettings, type LabelKind, type Settings } from './settings.ts';
import { type TrainingJob, trainOnFiles } from './training.ts';
import { listNames } from './words.ts';

export interface TrainOptions {
  /** The labelled rows. Relative paths start at the process's folder. */
  file: string;
  /** The run's folder. The same call again resumes it. */
  out: string;
  /** Each may be left out where only one column fits. */
  text?: string | readonly string[];
  label?: string | readonly string[];
  id?: string;
  /** A file to validate on, in place of a split. */
  valid?: string;
  /** Files to train on as well, never validated on. */
  extraData?: readonly string[];
  /** Files of texts to pre-train on as well. */
  unlabelled?: readonly string[];
  preset?: 'quick' | 'competition';
  /** Whatever `--set` takes. The rest is chosen from the data. */
  settings?: Partial<Settings>;
  overwrite?: boolean;
  /** Hears each line that the command would print. */
  log?: (line: string) => void;
  /** On abort, training writes a checkpoint and throws the reason. `'process'` listens for Ctrl+C and SIGTERM. */
  signal?: AbortSignal | 'process';
}

export interface TrainResult {
  /** The run's absolute path, for `load`. */
  folder: string;
  labels: LabelReport[];
}

const ignore = () => undefined;

function contextOf(log: (line: string) => void): Context {
  const screen = createScreen({
    write: (text) =>
      text
        .slice(0, -1)
        .split('\n')
        .forEach((line) => log(line)),
  });
  return { root: resolve(), typedIn: resolve(), underTurbo: false, screen };
}

/** What training reads of the options, whatever its task. */
export async function prepareJob(
  options: Omit<TrainOptions, 'settings'> & { settings?: object },
  schema: Parameters<typeof readChoices>[0],
): Promise<{ job: Omit<TrainingJob, 'columns'>; context: Context }> {
  const { valid, extraData = [], unlabelled = [], settings = {}, log = ignore } = options;
  const { preset = DEFAULT_PRESET, overwrite = false, signal = new AbortController().signal } = options;
  const found = (path: string) => existingFile(resolve(path), 'Check the path.');
  const job = {
    ...{ run: runFiles(resolve(options.out)), preset, overwrite, signal: signal === 'process' ? undefined : signal },
    data: {
      train: found(options.file),
      valid: valid === undefined ? null : found(valid),
      test: null,
      extra: extraData.map(found),
      unlabelled: unlabelled.map(found),
    },
    choices: await readChoices(schema, { source: 'settings', values: settings }, { file: undefined, assignments: [] }),
  };
  return { job, context: contextOf(log) };
}

export async function train(options: TrainOptions): Promise<TrainResult> {
  const { text = [], label = [], id = null } = options;
  const { job, context } = await prepareJob(options, askedSettings);
  const columns: TrainingJob['columns'] = {
    ...{ texts: [text].flat(), labels: [label].flat(), id },
    example: (roles) => `text: ${JSON.stringify(roles.texts)}, label: ${JSON.stringify(roles.labels)}`,
  };
  return { folder: job.run.folder, labels: await trainOnFiles({ ...job, columns }, context) };
}

/** A text, for a run with one text column; or a record with each text column, in which null is an empty text. */
export type Input = string | object;

type Kinds = Readonly<Record<string, LabelKind>>;

/** One answer under the name of each label column. */
export type Prediction<Labels extends Kinds = Kinds> = { [Column in keyof Labels]: Answers[Labels[Column]] };

export interface Model<Labels extends Kinds = Kinds> {
  textColumns: readonly string[];
  labelColumns: readonly { column: string; kind: LabelKind; labels: readonly string[] }[];
  /** Many inputs in one call are much faster than one at a time. */
  predict(inputs: readonly Input[]): Promise<Prediction<Labels>[]>;
  predict(input: Input): Promise<Prediction<Labels>>;
  /** Frees the weights. */
  close(): void;
}

export interface LoadOptions<Labels extends Kinds = Kinds> {
  /** The kinds that the caller expects of some label columns. They are checked, and give predictions their type. */
  labels?: Labels;
  /** Hears of truncated texts, and of TensorFlow's set-up on first use. */
  log?: (line: string) => void;
}

function toCell(input: unknown, textColumns: readonly string[], place: number): Cell {
  const refuse = (problem: string) => new MedalistError('input', `Input ${place + 1} ${problem}`);
  if (typeof input === 'string' && textColumns.length === 1) return () => input;
  if (typeof input !== 'object' || input === null) {
    const orText = textColumns.length === 1 ? 'a string, or ' : '';
    throw refuse(`is not what this run reads. Give ${orText}a record with ${listNames(textColumns)}.`);
  }
  const texts = new Map<string, string>();
  for (const column of textColumns) {
    if (!(column in input)) throw refuse(`has no ${quote(column)}. Give a record with ${listNames(textColumns)}.`);
    const value: unknown = Reflect.get(input, column) ?? '';
    if (typeof value !== 'string' && typeof value !== 'number') throw refuse(`has no text under ${quote(column)}.`);
    texts.set(column, String(value));
  }
  return (column) => texts.get(column) ?? '';
}

function checkKinds(expected: Kinds, found: readonly { column: string; kind: LabelKind }[], folder: string): void {
  for (const [column, kind] of Object.entries(expected)) {
    const own = found.find((label) => label.column === column);
    if (own?.kind === kind) continue;
    const hint = didYouMean(
      column,
      found.map((label) => label.column),
    );
    const problem = own
      ? `predicts ${quote(column)} as ${own.kind}, not ${kind}.`
      : `has no label ${quote(column)}. ${hint}`;
    throw new MedalistError('run', `${folder} ${problem}`);
  }
}

/** Loads a run or a blend. It needs nothing outside its folder, and no network. */
export async function load<const Labels extends Kinds = Kinds>(
  folder: string,
  { labels, log = ignore }: LoadOptions<Labels> = {},
): Promise<Model<Labels>> {
  const task = await taskOfRun(resolve(folder));
  if (task !== 'classify') {
    throw new MedalistError(
      'run',
      `${folder} is a ${task} run. Use ${task === 'tag' ? 'loadTagger' : 'loadAnswerer'}.`,
    );
  }
  const opened = await openRun(runFiles(resolve(folder)));
  const { textColumns } = opened.config;
  checkKinds(labels ?? {}, opened.config.labelColumns, folder);
  const answerer = await openAnswerer(opened, log);
  const labelColumns = answerer.targets.map(({ name, kind, labelNames }) => ({
    column: name,
    kind,
    labels: labelNames,
  }));
  let isClosed = false;

  function predict(inputs: readonly Input[]): Promise<Prediction<Labels>[]>;
  function predict(input: Input): Promise<Prediction<Labels>>;
  async function predict(given: unknown): Promise<Prediction | Prediction[]> {
    if (isClosed) throw new MedalistError('run', `The model of ${folder} is closed. Load it again.`);
    const inputs: unknown[] = Array.isArray(given) ? given : [given];
    const rows = inputs.map((input, place) => ({ id: String(place + 1), cell: toCell(input, textColumns, place) }));
    const predictions = (await answerer.answer(rows)).map((answers) =>
      Object.fromEntries(answers.map((answer, index) => [at(labelColumns, index).column, answer])),
    );
    return Array.isArray(given) ? predictions : at(predictions, 0);
  }

  function close(): void {
    isClosed = true;
    answerer.close();
  }

  return { textColumns, labelColumns, predict, close };
}
