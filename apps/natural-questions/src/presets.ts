import type { App, SpanConfig } from '@medalist/workflow';

export const presets: App<SpanConfig>['presets'] = {
  /** Sized for a laptop's CPU. */
  quick: {
    model: 'distilbert/distilbert-base-cased-distilled-squad',
    maxTokens: 256,
    answerlessShare: 0.2,
    epochs: 1,
    batchRows: 16,
    learningRate: 3e-5,
    headLearningRate: 3e-4,
  },
  /** The published recipe, at full size. It names no window, so this is BERT-joint's: 512 tokens, about 128 apart. */
  competition: {
    model: 'google-bert/bert-large-uncased-whole-word-masking-finetuned-squad',
    maxTokens: 512,
    overlap: 368,
    answerlessShare: 0.02,
    answerWeight: 2,
    epochs: 1,
    batchRows: 32,
    learningRate: 3e-5,
  },
};
