import type { App } from '@medalist/workflow';
import type { Config } from './settings.ts';

export const presets: App<Config>['presets'] = {
  /** Sized for a laptop's CPU. */
  quick: {
    model: 'new',
    newFamily: 'nezha',
    maxTokens: 132,
    batchRows: 32,
    tfidfMaxChars: 0,
    tfidfBalance: 0.75,
  },
  /** The published recipe, at full size. */
  competition: {
    model: 'sijunhe/nezha-cn-base',
    vocabulary: 'corpus',
    nearestTexts: 40_000,
    pretrainEpochs: 50,
    pretrainBatchRows: 32,
    pretrainLearningRate: 6e-5,
    maskShare: 0.15,
    maskNgrams: [0.7, 0.2, 0.1],
    maxTokens: 132,
    epochs: 50,
    patience: 10,
    batchRows: 32,
    learningRate: 1e-5,
    headLearningRate: 1e-4,
    warmupShare: 0.012,
    dropout: 0.15,
    sampling: 'sqrt',
    loss: 'dice',
    contrastiveWeight: 0.1,
    recurrent: 'lstm-gru',
    pooling: 'capsule',
    dropoutSamples: 4,
    dropoutMerge: 'sum',
    adversary: 'pgd',
  },
};
