import { groupedNetwork } from '@medalist/tasks';
import {
  accuracy,
  type App,
  type Cell,
  classifyTask,
  meanAveragePrecisionAt,
  topLabelsFormat,
} from '@medalist/workflow';
import { combineHeads } from './heads.ts';
import { ANSWERS, EXPLANATIONS, JOINT, jointOf, LABEL_COLUMNS, type Parts, readParts } from './labels.ts';
import { presets } from './presets.ts';
import { questionRules } from './questions.ts';
import { type Config, settings } from './settings.ts';
import { plainMaths, promptOf } from './text.ts';

const RANKED_LABELS = 3;
const mapAt3 = meanAveragePrecisionAt(RANKED_LABELS);

/** One of the three heads that predict a part of the joint label. */
const headFor = (name: keyof Parts) => ({
  name,
  columns: LABEL_COLUMNS,
  read: (cell: Cell) => readParts(cell)[name],
  weight: (config: Config) => config[`${name}LossWeight`],
  optional: true,
  auxiliary: true,
});

export const misconception: App<Config> = {
  name: 'misconception',
  summary: "Find the misconceptions in students' explanations of their maths answers.",
  files: { train: 'train.csv', test: 'test.csv' },
  settings,
  presets,
  task: classifyTask({
    idColumn: 'row_id',
    columns: ['QuestionId', 'QuestionText', 'MC_Answer', 'StudentExplanation'],
    texts: {
      questionId: (cell) => cell('QuestionId').trim(),
      answer: (cell) => plainMaths(cell('MC_Answer')),
      prompt: (cell, { questionWords }: Config) => promptOf(cell('QuestionText'), cell('MC_Answer'), questionWords),
      studentExplanation: (cell) => cell('StudentExplanation'),
    },
    targets: [
      {
        name: JOINT,
        columns: LABEL_COLUMNS,
        read: (cell) => jointOf(readParts(cell)),
        weight: ({ jointLossWeight }) => jointLossWeight,
        optional: true,
        metric: mapAt3,
      },
      { ...headFor('answer'), labelNames: ANSWERS, metric: accuracy },
      { ...headFor('explanation'), labelNames: EXPLANATIONS, metric: accuracy },
      { ...headFor('misconception'), metric: mapAt3 },
    ],
    inputs: ({ maxTokens }) => [
      { name: 'pair', texts: ['prompt', 'studentExplanation'], limit: { key: 'maxTokens', maxTokens } },
    ],
    network: () => groupedNetwork,
    combine: ({ jointShare }: Config, targets) => combineHeads(jointShare, targets),
    rules: questionRules,
    groupBy: 'questionId',
    tfidfTexts: ['answer', 'studentExplanation'],
    submission: topLabelsFormat('row_id', JOINT, RANKED_LABELS),
  }),
};
