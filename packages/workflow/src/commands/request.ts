import { basename, dirname, join, resolve } from 'node:path';
import { MedalistError } from '@medalist/core';
import type { App, DataFiles } from '../app.ts';
import { type Context, shownPath } from '../cli/context.ts';
import { helpTable, type Options, type OptionSpecs } from '../cli/options.ts';
import { type ConfigSources, resolveConfig } from '../config.ts';
import { type DataFolder, datasetFolder, existingFile, findDataFolder } from '../data-folder.ts';
import { JOB_OPTIONS } from '../jobs/options.ts';
import type { Training } from '../jobs/sweep.ts';
import { runFiles } from '../run/layout.ts';
import type { RunRequest } from '../run/plan.ts';
import type { RunSettings } from '../settings.ts';

export const DEFAULT_PRESET = 'quick';

/** The options that describe a run, shared by `prepare-data` and `train`. */
export const RUN_OPTIONS = {
  data: {
    value: 'DIR|ZIP',
    help: "The competition's files, or the zip that they came in; default datasets/<app>, or else its sample",
  },
  'extra-data': { value: 'FILE', repeats: true, help: 'More rows to train on, never validated on' },
  unlabelled: { value: 'FILE', repeats: true, help: 'More texts to pre-train on' },
  out: { value: 'RUN', help: 'Run folder; default runs/<app>/<preset>, plus the name of any other data folder' },
  preset: { value: 'NAME', help: `quick or competition; default ${DEFAULT_PRESET}` },
  model: {
    value: 'HUB_ID|DIR',
    help: 'Encoder to start from, new for random weights, or tfidf for the linear model alone',
  },
  folds: { value: 'K', help: 'Number of folds; 1 for a single split' },
  epochs: { value: 'N', help: 'Passes over the training rows' },
  seed: { value: 'N', help: 'Source of all randomness' },
  device: { value: 'auto|cpu|gpu', help: 'Where to train' },
  config: { value: 'FILE', help: 'JSON object of settings' },
  set: { value: 'KEY=VALUE', repeats: true, help: 'Any setting' },
  overwrite: { help: "Discard the run folder's trained work and start again" },
} satisfies OptionSpecs<string>;

export const TRAIN_OPTIONS = {
  ...RUN_OPTIONS,
  'only-fold': { value: 'I', help: 'Train only this fold, counted from 0, and add it to the run' },
  ...JOB_OPTIONS,
} satisfies OptionSpecs<string>;

const CORRECTIONS_OPTION = {
  corrections: { value: 'FILE', help: 'Changes to the training labels: rows of document, token and label' },
} satisfies OptionSpecs<string>;

/** The options of `prepare-data` and `train` that only some apps have. */
export const ownOptions = (app: { corrections?: string }) => (app.corrections === undefined ? {} : CORRECTIONS_OPTION);

type RunOption = keyof typeof RUN_OPTIONS;

/** Options that are short for `--set` of the same name. */
const SETTING_OPTIONS: readonly string[] = ['model', 'folds', 'epochs', 'seed', 'device'] satisfies RunOption[];

export function runsFolder(appName: string, context: Context): string {
  return join(context.root, 'runs', appName);
}

function defaultRunName(preset: string, data: DataFolder): string {
  if (data.kind === 'default') return preset;
  return data.kind === 'sample' ? `${preset}-sample` : `${preset}-on-${basename(data.folder, '.zip')}`;
}

function assignmentsOf(options: Options<string>): ConfigSources['assignments'] {
  return options.typed.flatMap(({ name, value }) => {
    const source = `--${name} ${value}`;
    if (SETTING_OPTIONS.includes(name)) return [{ source, key: name, text: value }];
    if (name !== 'set') return [];
    const equals = value.indexOf('=');
    if (equals < 1) throw new MedalistError('config', `${source}: write KEY=VALUE, such as --set maxTokens=128.`);
    return [{ source, key: value.slice(0, equals), text: value.slice(equals + 1) }];
  });
}

/** The files that an option names, which must exist. */
export function typedFiles<Name extends string>(options: Options<Name>, name: Name, context: Context): string[] {
  const remedy = `Check the path given to --${name}.`;
  return options.all(name).map((path) => existingFile(resolve(context.typedIn, path), remedy));
}

/** What a command line with `RUN_OPTIONS` says about settings. */
export function configSourcesOf(options: Options<string>, context: Context): ConfigSources {
  const [file] = typedFiles(options, 'config', context);
  return { preset: options.one('preset') ?? DEFAULT_PRESET, file, assignments: assignmentsOf(options) };
}

/** The files that a command line names, with those of the app's data folder. */
export async function readData<Config extends RunSettings>(
  app: App<Config>,
  options: Options<string>,
  context: Context,
) {
  const folder = await findDataFolder(app, options.one('data'), context);
  const own = await folder.optionalFile(app.unlabelled?.file);
  const data: DataFiles = {
    train: await folder.file('train'),
    valid: null,
    test: await folder.file('test'),
    extra: typedFiles(options, 'extra-data', context),
    unlabelled: [...new Set([...own, ...typedFiles(options, 'unlabelled', context)])],
    corrections:
      [...typedFiles(options, 'corrections', context), ...(await folder.optionalFile(app.corrections))][0] ?? null,
  };
  return { folder, data, sample: folder.kind === 'sample' };
}

export async function readRequest<Config extends RunSettings>(
  app: App<Config>,
  options: Options<string>,
  context: Context,
): Promise<RunRequest<Config>> {
  const sources = configSourcesOf(options, context);
  const config = await resolveConfig(app, sources);
  const { folder, data, sample } = await readData(app, options, context);
  const out = options.one('out') ?? join(runsFolder(app.name, context), defaultRunName(sources.preset, folder));
  const run = runFiles(resolve(context.typedIn, out));
  return { app, config, data, sample, run, overwrite: options.has('overwrite') };
}

interface Source {
  app: { name: string };
  data: DataFiles;
  sample: boolean;
}

function describeSource({ app, data, sample }: Source, context: Context): string {
  const shown = (path: string) => shownPath(context, path);
  return sample
    ? `Using the generated sample, not real data (real files go in ${shown(datasetFolder(app, context))}).`
    : `Using the data in ${shown(dirname(data.train))}.`;
}

/** A command's first line: which data, and which run folder. */
export function announce(request: Source & { run: { folder: string } }, context: Context): void {
  context.screen.line(`${describeSource(request, context)} Run folder: ${shownPath(context, request.run.folder)}`);
}

/** An app's `train`, for the commands that make several runs of it. */
export function appTraining<Config extends RunSettings>(app: App<Config>): Training {
  return {
    options: { ...TRAIN_OPTIONS, ...ownOptions(app) },
    async read(options, context) {
      const request = await readRequest(app, options, context);
      context.screen.line(describeSource(request, context));
      return request;
    },
  };
}

export function describeSettings<Config extends RunSettings>(app: App<Config>): string[] {
  const config = app.settings.parse(app.presets[DEFAULT_PRESET]);
  return [
    '',
    `Settings, with their values under ${DEFAULT_PRESET} (see docs/configuration.md):`,
    ...helpTable(Object.entries(config).map(([key, value]) => [key, JSON.stringify(value)])),
  ];
}
