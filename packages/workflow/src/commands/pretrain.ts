import { resolve } from 'node:path';
import { MedalistError } from '@medalist/core';
import { type App, unlabelledReader } from '../app.ts';
import type { Context } from '../cli/context.ts';
import type { Options, OptionSpecs } from '../cli/options.ts';
import { type ConfigSources, findPreset, parseChoices, readChoices } from '../config.ts';
import { DEFAULT_PRETRAIN_EPOCHS, pretrainInto } from '../pretrain/standalone.ts';
import { runSettings, type RunSettings } from '../settings.ts';
import { type Command, defineCommand } from './command.ts';
import { announce, configSourcesOf, describeSettings, readData, RUN_OPTIONS } from './request.ts';

const { data, unlabelled, preset, seed, device, config, set } = RUN_OPTIONS;

/** Those that do not depend on where the texts come from. */
export const PRETRAIN_OPTIONS = {
  out: { value: 'DIR', help: 'Folder for the model, which train takes as --model' },
  unlabelled,
  model: { value: 'HUB_ID|DIR', help: 'Encoder to start from, or new for random weights' },
  epochs: {
    value: 'N',
    help: `Passes over the texts (pretrainEpochs); ${DEFAULT_PRETRAIN_EPOCHS} unless a setting says otherwise`,
  },
  ...{ seed, device, config, set },
  overwrite: { help: "Discard the folder's pre-training and start again" },
} satisfies OptionSpecs<string>;

/** What a command line with `PRETRAIN_OPTIONS` says about its folder and settings. */
export function readPretrainOptions(options: Options<string>, context: Context) {
  const out = options.one('out');
  if (out === undefined) throw new MedalistError('config', 'pretrain needs a folder for the model. Add --out DIR.');
  const typed = configSourcesOf(options, context);
  const assignments = typed.assignments.map((given) =>
    given.key === 'epochs' ? { ...given, key: 'pretrainEpochs' } : given,
  );
  const sources: ConfigSources = { ...typed, assignments };
  return { sources, out: resolve(context.typedIn, out), overwrite: options.has('overwrite') };
}

export function pretrainCommand<Config extends RunSettings>(app: App<Config>): Command {
  return defineCommand<string>({
    summary: "Pre-train an encoder on the competition's texts, without their labels. The same command again resumes.",
    options: {
      data,
      'extra-data': { ...RUN_OPTIONS['extra-data'], help: "More rows in the training file's format" },
      preset,
      ...PRETRAIN_OPTIONS,
    },
    moreHelp: describeSettings(app),
    async run(options, context) {
      const { sources, ...target } = readPretrainOptions(options, context);
      const own = findPreset(app.presets, sources.preset);
      const values = { ...own, pretrainEpochs: own.pretrainEpochs || DEFAULT_PRETRAIN_EPOCHS };
      const choices = await readChoices(app.settings, { source: `Preset ${sources.preset}`, values }, sources);
      const chosen = parseChoices(app.settings, choices);
      const { data: files, sample } = await readData(app, options, context);
      announce({ app, data: files, sample, run: { folder: target.out } }, context);

      const isAppsOwn = (key: string) => !(key in runSettings.shape || app.task.trainingKeys.includes(key));
      const textSettings = Object.fromEntries(Object.entries(chosen).filter(([key]) => isAppsOwn(key)));
      const readers = { rows: app.task.textReader(chosen), unlabelled: unlabelledReader(app) };
      await pretrainInto({ ...target, ...readers, data: files, config: chosen, textSettings }, context);
    },
  });
}
