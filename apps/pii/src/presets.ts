import type { App } from '@medalist/workflow';
import type { Config } from './settings.ts';
import { TYPES } from './types.ts';

export const presets: App<Config>['presets'] = {
  /** Sized for a laptop's CPU. */
  quick: {
    model: 'sentence-transformers/all-MiniLM-L6-v2',
    generatedEssays: 5000,
    firstStageEpochs: 1,
    firstStageLearningRate: 2e-4,
    mixedExtra: 80,
    maxTokens: 256,
    epochs: 3,
    batchRows: 8,
    learningRate: 1e-4,
    headLearningRate: 1e-3,
  },
  /** The published recipe, at full size. Template essays stand in for a language model's: see `generate`. */
  competition: {
    model: 'microsoft/deberta-v3-large',
    generatedEssays: 4600,
    generatedWords: 500,
    recurrent: 'lstm-gru',
    loss: 'focal',
    transliterate: true,
    maxTokens: 1280,
    predictTokens: 4000,
    overlap: 1024,
    epochs: 3,
    batchRows: 2,
    learningRate: 1e-5,
    schedule: 'cosine',
    swapShare: 0.1,
    swapTypes: [TYPES.name.own],
  },
};
