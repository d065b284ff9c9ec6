import { type App, MICRO_F1, type SpanConfig, spanConfig, spanTask } from '@medalist/workflow';
import { readExamples } from './examples.ts';
import { presets } from './presets.ts';
import { submission } from './submission.ts';

const files = { train: 'simplified-nq-train.jsonl', test: 'simplified-nq-test.jsonl' };

export const naturalQuestions: App<SpanConfig> = {
  name: 'natural-questions',
  summary: 'Find the long and the short answer to a question in a Wikipedia page.',
  settings: spanConfig,
  task: spanTask({ read: readExamples, metric: MICRO_F1, submission }),
  files,
  otherNames: {
    [files.train]: ['v1.0-simplified_simplified-nq-train.jsonl'],
    [files.test]: ['simplified-nq-kaggle-test.jsonl'],
  },
  presets,
};
