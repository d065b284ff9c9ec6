import { MedalistError } from '@medalist/core';
import { type App, type Cell, classifyTask, macroF1, topLabelsFormat } from '@medalist/workflow';
import { presets } from './presets.ts';
import { type Config, settings } from './settings.ts';

/** A label is two numbers, such as 5-30: a broad kind of risk, then the event. */
function readLevels(cell: Cell): string[] {
  const label = cell('label').trim();
  if (/^\d+-\d+$/.test(label)) return label.split('-');
  throw new MedalistError(
    'input',
    `column "label" holds ${JSON.stringify(label)}. Write two numbers with a hyphen, such as 5-30. ` +
      'A spreadsheet turns these into dates unless it imports the column as text.',
  );
}

export const daguan: App<Config> = {
  name: 'daguan',
  summary: 'Give anonymised news texts their risk labels.',
  files: { train: 'datagrand_2021_train.csv', test: 'datagrand_2021_test.csv' },
  unlabelled: {
    file: 'datagrand_2021_unlabeled_data.json',
    columns: ['title', 'content'],
    text: (cell) => `${cell('title')} ${cell('content')}`.trim(),
  },
  settings,
  presets,
  task: classifyTask({
    idColumn: 'id',
    columns: ['text'],
    texts: { text: (cell) => cell('text') },
    targets: [
      { name: 'label', read: (cell) => readLevels(cell).join('-'), metric: macroF1 },
      {
        name: 'level1',
        columns: ['label'],
        read: (cell) => readLevels(cell).slice(0, 1).join(),
        weight: ({ level1LossWeight }: Config) => level1LossWeight,
        auxiliary: true,
        metric: macroF1,
      },
    ],
    inputs: ({ maxTokens }) => [{ name: 'text', texts: ['text'], limit: { key: 'maxTokens', maxTokens } }],
    submission: topLabelsFormat('id', 'label'),
  }),
};
