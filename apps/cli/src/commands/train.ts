import { resolve } from 'node:path';
import { at, MedalistError } from '@medalist/core';
import {
  asksForJobs,
  type Command,
  configSourcesOf,
  type Context,
  defineCommand,
  docsPage,
  helpTable,
  medalistCommand,
  type Options,
  type OptionSpecs,
  readChoices,
  reportLines,
  runFiles,
  type RunRequest,
  type RunSettings,
  shellWord,
  shownPath,
  tagConfig,
  TRAIN_OPTIONS,
  trainAsJobs,
  typedFiles,
} from '@medalist/workflow';
import type { Roles } from '../profile/columns.ts';
import { DATA_DEPENDENT_KEYS, FIXED_DEFAULTS } from '../profile/defaults.ts';
import { TASK_NAMES, type TaskName } from '../recipe.ts';
import { askedSettings } from '../settings.ts';
import { FIXED_SPAN_DEFAULTS } from '../span/defaults.ts';
import { askedSpanSettings, typedColumns } from '../span/recipe.ts';
import { holdsQuestions } from '../span/recognise.ts';
import { requestAnswerer } from '../span/training.ts';
import { FIXED_TAG_DEFAULTS } from '../tag/defaults.ts';
import type { TagColumns } from '../tag/recipe.ts';
import { recogniseTask } from '../tag/recognise.ts';
import { requestTagger } from '../tag/training.ts';
import { requestClassifier, type TrainingJob, trainOnFiles, trainRequest } from '../training.ts';
import { fileOperand } from './operands.ts';

export const TRAINING_OPTIONS: OptionSpecs<string> = {
  text: {
    value: 'COLUMN',
    repeats: true,
    help: 'What the model reads. Two are a pair, such as a question and its context; more are joined',
  },
  label: {
    value: 'COLUMN',
    repeats: true,
    help: 'What it predicts: a class, several labels, a number, tags, spans or answers',
  },
  id: { value: 'COLUMN', help: 'Names the rows in messages and blends; default their numbers' },
  valid: { value: 'FILE', help: 'Labelled rows to score on, in place of a split' },
  task: {
    value: 'classify|tag|span',
    help: 'Label whole texts, find entities, or find answers; default as the file suggests',
  },
  // FILE stands in for an app's data folder.
  ...Object.fromEntries(Object.entries(TRAIN_OPTIONS).filter(([name]) => name !== 'data')),
  out: { value: 'RUN', help: 'Folder for the model and its scores' },
  preset: { value: 'NAME', help: 'quick (the default), or competition: five folds of a base-size encoder' },
};

function describeSettings(): string[] {
  const table = (defaults: [string, unknown][]) =>
    helpTable(
      defaults.map(([key, value]) => [
        key,
        DATA_DEPENDENT_KEYS.includes(key) ? 'chosen from the data' : JSON.stringify(value),
      ]),
    );
  const own = (defaults: object) => table(Object.entries(defaults).filter(([key]) => !(key in askedSettings.shape)));
  return [
    '',
    `Settings and their defaults (see ${docsPage('medalist')} and ${docsPage('configuration')}):`,
    ...table(Object.entries(askedSettings.parse(FIXED_DEFAULTS))),
    '',
    'With --task tag, in place of those for classes:',
    ...own(tagConfig.parse(FIXED_TAG_DEFAULTS)),
    '',
    `With --task span (see ${docsPage('spans')}):`,
    ...own(askedSpanSettings.parse(FIXED_SPAN_DEFAULTS)),
  ];
}

function tagColumnsOf({ texts, labels, id }: Roles): TagColumns {
  if (texts.length > 1 || labels.length > 1) {
    throw new MedalistError(
      'config',
      'Tagging reads one text with one set of labels. Give --text and --label once at most.',
    );
  }
  return { textColumn: texts[0] ?? null, labelColumn: labels[0] ?? null, idColumn: id };
}

interface TrainedTask {
  settings: Parameters<typeof readChoices>[0];
  request(job: TrainingJob, context: Context): Promise<RunRequest<RunSettings>>;
  /** What `predict` does with such a run, and a name for its output. */
  use: string;
  output: string;
}

const TASKS: Record<TaskName, TrainedTask> = {
  classify: { settings: askedSettings, request: requestClassifier, use: 'label new rows', output: 'predictions.csv' },
  tag: {
    settings: tagConfig,
    request: (job, context) => requestTagger({ ...job, columns: tagColumnsOf(job.columns) }, context),
    ...{ use: 'tag new texts', output: 'entities.jsonl' },
  },
  span: {
    settings: askedSpanSettings,
    request({ columns: { texts, labels, id }, ...job }, context) {
      return requestAnswerer({ ...job, columns: { ...typedColumns(texts, labels), idColumn: id } }, context);
    },
    ...{ use: 'answer new questions', output: 'answers.csv' },
  },
};

/** The command again, with other columns. */
function exampleWith({ texts, labels }: Roles, options: Options<string>): string {
  const typed = [
    ...texts.map((value) => ({ name: 'text', value })),
    ...labels.map((value) => ({ name: 'label', value })),
    ...options.typed.filter(({ name }) => name !== 'text' && name !== 'label'),
  ];
  const words = typed.flatMap(({ name, value }) => (value === '' ? [`--${name}`] : [`--${name}`, value]));
  return `${medalistCommand()} train ${[...options.operands, ...words].map(shellWord).join(' ')}`;
}

function typedTaskOf(options: Options<string>): TaskName | undefined {
  const typed = options.one('task');
  const task = TASK_NAMES.find((name) => name === typed);
  if (typed === undefined || task) return task;
  throw new MedalistError('config', `There is no task "${typed}". Give --task classify, --task tag or --task span.`);
}

async function readJob(options: Options<string>, context: Context) {
  const typedTask = typedTaskOf(options);
  const train = fileOperand(at(options.operands, 0), context);
  const out = options.one('out');
  if (out === undefined) throw new MedalistError('config', 'train needs a folder for the model. Add --out run.');
  const sources = configSourcesOf(options, context);
  const [valid = null] = typedFiles(options, 'valid', context);
  const extra = typedFiles(options, 'extra-data', context);
  const columns = {
    ...{ texts: options.all('text'), labels: options.all('label'), id: options.one('id') ?? null },
    example: (roles: Roles) => exampleWith(roles, options),
  };
  const request = { ...columns, file: train, foldColumn: null };
  const recognise = async () =>
    (await holdsQuestions(request)) ? 'span' : recogniseTask(request, context.screen.line);
  const task = TASKS[typedTask ?? (await recognise())];
  const job: TrainingJob = {
    data: { train, valid, test: null, extra, unlabelled: typedFiles(options, 'unlabelled', context) },
    columns,
    choices: await readChoices(task.settings, { source: 'Defaults', values: {} }, sources),
    preset: sources.preset,
    run: runFiles(resolve(context.typedIn, out)),
    overwrite: options.has('overwrite'),
    onlyFold: options.one('only-fold'),
  };
  return { task, job, out };
}

/** All that `train` does before it trains. */
export async function readTraining(options: Options<string>, context: Context): Promise<RunRequest<RunSettings>> {
  const { task, job } = await readJob(options, context);
  return task.request(job, context);
}

export function trainCommand(): Command {
  return defineCommand({
    summary: 'Train on a CSV, TSV, JSON, JSONL, Parquet, Arrow, CoNLL or SQuAD file. The same command again resumes.',
    operands: ['FILE'],
    options: TRAINING_OPTIONS,
    moreHelp: describeSettings(),
    async run(options, context) {
      if (asksForJobs(options)) return trainAsJobs(readTraining, options, context);
      const { line } = context.screen;
      const { task, job, out } = await readJob(options, context);
      if (task === TASKS.classify) {
        await trainOnFiles(job, context);
        line(`\nExamples of its answers: ${shownPath(context, job.run.tables.sample)}`);
      } else {
        await trainRequest(await task.request(job, context), job, context);
        line('');
      }
      reportLines(job.run, context).forEach((text) => line(text));
      line(`To ${task.use}: ${medalistCommand()} predict ${shellWord(out)} FILE --output ${task.output}`);
    },
  });
}
