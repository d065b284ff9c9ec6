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
  tagConfig,
  TRAIN_OPTIONS,
  typedFiles,
} from '@medalist/workflow';
import type { Roles } from '../profile/columns.ts';
import { DATA_DEPENDENT_KEYS, FIXED_DEFAULTS } from '../profile/defaults.ts';
import { askedSettings } from '../settings.ts';
import { FIXED_TAG_DEFAULTS } from '../tag/defaults.ts';
import type { TagColumns } from '../tag/recipe.ts';
import { recogniseTask } from '../tag/recognise.ts';
import { trainTagOnFiles } from '../tag/training.ts';
import { trainOnFiles } from '../training.ts';
import { shellWord } from '../words.ts';
import { fileOperand } from './operands.ts';

const OPTIONS: OptionSpecs<string> = {
  text: { value: 'COLUMN', repeats: true, help: 'What the model reads. Two are a pair; more are joined' },
  label: {
    value: 'COLUMN',
    repeats: true,
    help: 'What it predicts: a class, several labels, a number, or tags or spans',
  },
  id: { value: 'COLUMN', help: 'Names the rows in messages and blends; default their numbers' },
  valid: { value: 'FILE', help: 'Labelled rows to score on, in place of a split' },
  task: { value: 'classify|tag', help: 'Label whole texts, or find entities in them; default as the file suggests' },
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
  const forTagging = Object.entries(tagConfig.parse(FIXED_TAG_DEFAULTS)).filter(
    ([key]) => !(key in askedSettings.shape),
  );
  return [
    '',
    'Settings and their defaults (see docs/medalist.md and docs/configuration.md):',
    ...table(Object.entries(askedSettings.parse(FIXED_DEFAULTS))),
    '',
    'With --task tag, in place of those for classes:',
    ...table(forTagging),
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

export function trainCommand(): Command {
  return defineCommand({
    summary: 'Train on a CSV, TSV, JSON, JSONL, Parquet, Arrow or CoNLL file. The same command again resumes.',
    operands: ['FILE'],
    options: OPTIONS,
    moreHelp: describeSettings(),
    async run(options, context) {
      const typedTask = options.one('task');
      if (typedTask !== undefined && typedTask !== 'classify' && typedTask !== 'tag') {
        throw new MedalistError('config', `There is no task "${typedTask}". Give --task classify or --task tag.`);
      }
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
      const columns = {
        texts: options.all('text'),
        labels: options.all('label'),
        id: options.one('id') ?? null,
        example,
      };
      const { line } = context.screen;
      const task = typedTask ?? (await recogniseTask({ ...columns, file: train, foldColumn: null }, line));
      const job = {
        data: { train, valid, test: null, extra, unlabelled: typedFiles(options, 'unlabelled', context) },
        choices: await readChoices(
          task === 'tag' ? tagConfig : askedSettings,
          { source: 'Defaults', values: {} },
          sources,
        ),
        preset: sources.preset,
        run,
        overwrite: options.has('overwrite'),
        onlyFold: options.one('only-fold'),
      };
      if (task === 'tag') {
        await trainTagOnFiles({ ...job, columns: tagColumnsOf(columns) }, context);
        line(`\nTo tag new texts: pnpm medalist predict ${shellWord(out)} FILE --output entities.jsonl`);
        return;
      }
      await trainOnFiles({ ...job, columns }, context);
      line(`\nExamples of its answers: ${shownPath(context, run.tables.sample)}`);
      line(`To label new rows: pnpm medalist predict ${shellWord(out)} FILE --output predictions.csv`);
    },
  });
}
