import { singleSequenceNetwork } from '@medalist/tasks';
import { type App, binaryProbabilityFormat, binaryRocAuc, classifyTask } from '@medalist/workflow';
import { dualNetwork } from './dual.ts';
import { presets } from './presets.ts';
import { type Config, settings } from './settings.ts';

const MISSING_ANSWER = 'NAN';

function countWords(text: string): number {
  return text.match(/\S+/g)?.length ?? 0;
}

export const hallucination: App<Config> = {
  name: 'hallucination',
  summary: "Detect hallucinations in a language model's answers.",
  files: { train: 'train.csv', test: 'test.csv' },
  settings,
  presets,
  task: classifyTask({
    idColumn: 'Id',
    targets: [{ name: 'Target', labelNames: ['0', '1'], metric: binaryRocAuc }],
    columns: ['Prompt', 'Answer'],
    texts: {
      prompt: (cell) => cell('Prompt'),
      answer: (cell) => cell('Answer') || MISSING_ANSWER,
    },
    features: {
      promptWords: (cell) => countWords(cell('Prompt')),
      answerWords: (cell) => countWords(cell('Answer')),
      answerMissing: (cell) => Number(cell('Answer') === ''),
    },
    inputs: ({ architecture, maxTokens, maxPromptTokens }: Config) =>
      architecture === 'cross'
        ? [{ name: 'pair', texts: ['prompt', 'answer'], limit: { key: 'maxTokens', maxTokens } }]
        : [
            { name: 'prompt', texts: ['prompt'], limit: { key: 'maxPromptTokens', maxTokens: maxPromptTokens } },
            { name: 'answer', texts: ['answer'], limit: { key: 'maxTokens', maxTokens } },
          ],
    network: ({ architecture, promptLossWeight, mixedLossWeight, predictWith }) =>
      architecture === 'cross'
        ? singleSequenceNetwork
        : dualNetwork({ promptLossWeight, mixedLossWeight, predictWith }),
    submission: binaryProbabilityFormat('Id', 'Target'),
  }),
};
