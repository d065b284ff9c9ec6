import type { App } from '@medalist/workflow';
import type { Config } from './settings.ts';

export const presets: App<Config>['presets'] = {
  /** Sized for a laptop's CPU. */
  quick: {
    model: 'sentence-transformers/all-MiniLM-L6-v2',
    questionWords: 0,
    maxTokens: 128,
    epochs: 3,
    batchRows: 32,
    learningRate: 3e-4,
    headLearningRate: 7e-3,
    classifierInit: 'zeros',
    encoderLayers: 4,
    pooling: 'mean',
    patience: 3,
    minDelta: 0.001,
    tfidfShare: 0.3,
    tfidfUseIdf: false,
  },
  /** The published recipe with the winners' additions, on a large encoder. */
  competition: {
    model: 'microsoft/deberta-v3-large',
    maxTokens: 256,
    epochs: 5,
    batchRows: 32,
    learningRate: 2e-5,
    schedule: 'linear',
    clipNorm: 1,
    patience: 3,
    minDelta: 0.001,
  },
};
