import { trainSettings } from '@medalist/train';
import { z } from 'zod';

export const ROW_LOSSES = ['cross-entropy', 'focal', 'dice'] as const;

const rowLoss = z.enum(ROW_LOSSES);
const weightedLosses = z
  .partialRecord(rowLoss, z.number().positive())
  .refine((weights) => Object.keys(weights).length > 0, { error: 'Name at least one loss' });
const share = z.number().min(0).lt(1);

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
  dropout: share.nullable().default(null),
  gradientCheckpointing: z.boolean().default(false),
  /** One loss, or each one's weight in a sum. */
  loss: z.union([rowLoss, weightedLosses]).default('cross-entropy'),
  focalGamma: z.number().nonnegative().default(2),
  classWeights: z.union([z.enum(['none', 'balanced', 'sqrt']), z.array(z.number().positive())]).default('none'),
  labelSmoothing: share.default(0),
  diceAlpha: z.number().nonnegative().default(0.01),
  diceGamma: z.number().positive().default(1),
  contrastiveWeight: z.number().nonnegative().default(0),
  contrastiveTemperature: z.number().positive().default(0.5),
  /** Above 0, each row runs twice, and the two results are drawn together. */
  rDropWeight: z.number().nonnegative().default(0),
  /** A row is drawn in proportion to 1 / its label's count (`balanced`), or to the root of that. */
  sampling: z.enum(['uniform', 'sqrt', 'balanced']).default('uniform'),
  /** Only labels with fewer training rows than this are augmented. Null augments every row. */
  augmentBelowRows: z.int().positive().nullable().default(null),
  tokenDropout: share.default(0),
  /** The chance that a row's clauses are shuffled. */
  clauseShuffle: z.number().min(0).max(1).default(0),
  /**
   * Random weights, as in Transformers, let the encoder learn from the first step. Zeros add no noise to the logits,
   * which helps on weak signals, but need a few hundred steps at a raised `headLearningRate`.
   */
  classifierInit: z.enum(['random', 'zeros']).default('random'),
  /** How a sequence becomes one vector. `capsule` adds the pooler's vector of the first token to the capsules'. */
  pooling: z.enum(['cls', 'mean', 'max', 'capsule']).default('cls'),
  /** Whether the standard network has BERT's dense layer and tanh between the pooled vector and the classifier. */
  pooler: z.boolean().default(true),
  /** Bidirectional layers between the encoder and the pooling. */
  recurrent: z.enum(['none', 'lstm', 'gru', 'lstm-gru']).default('none'),
  dropoutSamples: z.int().min(1).max(32).default(1),
  /** How the samples' logits are joined. */
  dropoutMerge: z.enum(['mean', 'sum']).default('mean'),
  /** Layers, counted from 1, that get a head of their own beside the top one's. */
  exitLayers: z.array(z.int().positive()).default([]),
  /** The layer whose head predicts. Null is the top. */
  outputLayer: z.int().positive().nullable().default(null),
});

export type ClassifySettings = z.infer<typeof classifySettings>;
