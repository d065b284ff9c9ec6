import { trainSettings } from '@medalist/train';
import { z } from 'zod';

export const classifySettings = z.strictObject({
  ...trainSettings.shape,
  /** Use at most this many of the pretrained encoder's layers, from the bottom. Null uses all. */
  encoderLayers: z.int().positive().nullable().default(null),
  /**
   * The embeddings and this many lower layers stay as pretrained, and run once, without dropout, for all folds.
   * The top layer in use always learns.
   */
  frozenLayers: z.int().nonnegative().default(0),
  /** Null keeps the pretrained model's own rates. */
  dropout: z.number().min(0).lt(1).nullable().default(null),
  gradientCheckpointing: z.boolean().default(false),
  loss: z.enum(['cross-entropy', 'focal']).default('cross-entropy'),
  focalGamma: z.number().nonnegative().default(2),
  classWeights: z.union([z.enum(['none', 'balanced', 'sqrt']), z.array(z.number().positive())]).default('none'),
  labelSmoothing: z.number().min(0).lt(1).default(0),
  /**
   * Random weights, as in Transformers, let the encoder learn from the first step. Zeros add no noise to the logits,
   * which helps on weak signals, but need a few hundred steps at a raised `headLearningRate`.
   */
  classifierInit: z.enum(['random', 'zeros']).default('random'),
  /** How a sequence becomes one vector: its first token's state, or the mean of all. */
  pooling: z.enum(['cls', 'mean']).default('cls'),
});

export type ClassifySettings = z.infer<typeof classifySettings>;
