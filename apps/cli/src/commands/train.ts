import { resolve } from 'node:path';
import { at, MedalistError } from '@medalist/core';
import {
  type Command,
  configSourcesOf,
  defineCommand,
  helpTable,
  type OptionSpecs,
  readChoices,
  runFiles,
  shownPath,
  TRAIN_OPTIONS,
  typedFiles,
} from '@medalist/workflow';
import type { Roles } from '../profile/columns.ts';
import { DATA_DEPENDENT_KEYS, FIXED_DEFAULTS } from '../profile/defaults.ts';
import { askedSettings } from '../settings.ts';
import { trainOnFiles } from '../training.ts';
import { shellWord } from '../words.ts';
import { fileOperand } from './operands.ts';

const OPTIONS: OptionSpecs<string> = {
  text: { value: 'COLUMN', repeats: true, help: 'What the model reads. Two are a pair; more are joined' },
  label: { value: 'COLUMN', repeats: true, help: 'What it predicts: a class, several labels or a number' },
  id: { value: 'COLUMN', help: 'Names the rows in messages and blends; default their numbers' },
  valid: { value: 'FILE', help: 'Labelled rows to score on, in place of a split' },
  task: { value: 'classify', help: 'The kind of task; default classify' },
  // FILE stands in for an app's data folder.
  ...Object.fromEntries(Object.entries(TRAIN_OPTIONS).filter(([name]) => name !== 'data')),
  out: { value: 'RUN', help: 'Folder for the model and its scores' },
  preset: { value: 'NAME', help: 'quick (the default), or competition: five folds of a base-size encoder' },
};

function describeSettings(): string[] {
  const defaults = Object.entries(askedSettings.parse(FIXED_DEFAULTS));
  const shown = (key: string, value: unknown) =>
    DATA_DEPENDENT_KEYS.includes(key) ? 'chosen from the data' : JSON.stringify(value);
  return [
    '',
    'Settings and their defaults (see docs/medalist.md and docs/configuration.md):',
    ...helpTable(defaults.map(([key, value]) => [key, shown(key, value)])),
  ];
}

export function trainCommand(): Command {
  return defineCommand({
    summary: 'Train on a CSV, TSV, JSON, JSONL, Parquet or Arrow file. The same command again resumes.',
    operands: ['FILE'],
    options: OPTIONS,
    moreHelp: describeSettings(),
    async run(options, context) {
      const task = options.one('task') ?? 'classify';
      if (task !== 'classify') throw new MedalistError('config', `There is no task "${task}". Give --task classify.`);
      const typedFile = at(options.operands, 0);
      const train = fileOperand(typedFile, context);
      const out = options.one('out');
      if (out === undefined) throw new MedalistError('config', 'train needs a folder for the model. Add --out run.');

      function example({ texts, labels }: Roles): string {
        const typed = [
          ...texts.map((value) => ({ name: 'text', value })),
          ...labels.map((value) => ({ name: 'label', value })),
          ...options.typed.filter(({ name }) => name !== 'text' && name !== 'label'),
        ];
        const words = typed.flatMap(({ name, value }) => (value === '' ? [`--${name}`] : [`--${name}`, value]));
        return `pnpm medalist train ${[typedFile, ...words].map(shellWord).join(' ')}`;
      }

      const sources = configSourcesOf(options, context);
      const [valid = null] = typedFiles(options, 'valid', context);
      const run = runFiles(resolve(context.typedIn, out));
      const extra = typedFiles(options, 'extra-data', context);
      const job = {
        data: { train, valid, test: null, extra, unlabelled: typedFiles(options, 'unlabelled', context) },
        columns: { texts: options.all('text'), labels: options.all('label'), id: options.one('id') ?? null, example },
        choices: await readChoices(askedSettings, { source: 'Defaults', values: {} }, sources),
        preset: sources.preset,
        run,
        overwrite: options.has('overwrite'),
        onlyFold: options.one('only-fold'),
      };
      await trainOnFiles(job, context);
      context.screen.line(`\nExamples of its answers: ${shownPath(context, run.tables.sample)}`);
      context.screen.line(`To label new rows: pnpm medalist predict ${shellWord(out)} FILE --output predictions.csv`);
    },
  });
}
