import { trainSettings } from '@medalist/train';
import { z } from 'zod';

export const share = z.number().min(0).lt(1);

/** What every task that puts a head on a pretrained encoder can set. */
export const fineTuningSettings = z.strictObject({
  ...trainSettings.shape,
  /** Use at most this many of the pretrained encoder's layers, from the bottom. Null uses all. */
  encoderLayers: z.int().positive().nullable().default(null),
  /**
   * The embeddings and this many lower layers stay as pretrained, and run once, without dropout, for all folds.
   * The top layer in use always learns.
   */
  frozenLayers: z.int().nonnegative().default(0),
  /** Null keeps the pretrained model's own rates. */
  dropout: share.nullable().default(null),
  gradientCheckpointing: z.boolean().default(false),
  focalGamma: z.number().nonnegative().default(2),
  /**
   * Random weights, as in Transformers, let the encoder learn from the first step. Zeros add no noise to the logits,
   * which helps on weak signals, but need a few hundred steps at a raised `headLearningRate`.
   */
  classifierInit: z.enum(['random', 'zeros']).default('random'),
  /** Bidirectional layers between the encoder and the head. */
  recurrent: z.enum(['none', 'lstm', 'gru', 'lstm-gru']).default('none'),
  dropoutSamples: z.int().min(1).max(32).default(1),
  /** How the samples' logits are joined. */
  dropoutMerge: z.enum(['mean', 'sum']).default('mean'),
});

export type FineTuningSettings = z.infer<typeof fineTuningSettings>;
