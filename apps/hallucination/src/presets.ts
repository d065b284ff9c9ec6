import type { App } from '@medalist/workflow';
import type { Config } from './settings.ts';

export const presets: App<Config>['presets'] = {
  /** Sized for a laptop's CPU. */
  quick: {
    model: 'sentence-transformers/all-MiniLM-L6-v2',
    architecture: 'dual',
    epochs: 2,
    batchRows: 16,
    loss: 'focal',
    classWeights: 'balanced',
    learningRate: 1e-4,
    headLearningRate: 3e-4,
    classifierInit: 'zeros',
    schedule: 'linear',
    pooling: 'mean',
    encoderLayers: 4,
    frozenLayers: 3,
  },
  /** The published recipe, at full size. */
  competition: {
    model: 'huawei-noah/TinyBERT_General_4L_312D',
    architecture: 'dual',
    maxPromptTokens: 512,
    maxTokens: 256,
    loss: 'focal',
    focalGamma: 2,
    classWeights: 'balanced',
    learningRate: 5e-5,
    schedule: 'constant',
    warmupShare: 0,
    clipNorm: null,
    epochs: 3,
    batchRows: 800,
    folds: 5,
    seed: 42,
    refit: true,
  },
};
