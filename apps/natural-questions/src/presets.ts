import type { App, SpanConfig } from '@medalist/workflow';

export const presets: App<SpanConfig>['presets'] = {
  /** Sized for a laptop's CPU. */
  quick: {
    model: 'deepset/tinyroberta-squad2',
    maxTokens: 256,
    overlap: 48,
    answerlessShare: 0.15,
    answerlessChoice: 'similar',
    frozenLayers: 3,
    epochs: 1,
    batchRows: 16,
    learningRate: 2e-5,
    headLearningRate: 1e-3,
  },
  /** The published recipe, at full size. It names no window, so this is BERT-joint's: 512 tokens, about 128 apart. */
  competition: {
    model: 'google-bert/bert-large-uncased-whole-word-masking-finetuned-squad',
    maxTokens: 512,
    overlap: 368,
    alignWindows: false,
    answerlessShare: 0.02,
    answerWeight: 2,
    epochs: 1,
    batchRows: 32,
    learningRate: 3e-5,
  },
};
