import { z } from 'zod';
import { fineTuningSettings, share } from '../fine-tuning-settings.ts';

export const ROW_LOSSES = ['cross-entropy', 'focal', 'dice'] as const;

const rowLoss = z.enum(ROW_LOSSES);
const weightedLosses = z
  .partialRecord(rowLoss, z.number().positive())
  .refine((weights) => Object.keys(weights).length > 0, { error: 'Name at least one loss' });

export const classifySettings = z.strictObject({
  ...fineTuningSettings.shape,
  /** One loss, or each one's weight in a sum. */
  loss: z.union([rowLoss, weightedLosses]).default('cross-entropy'),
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
  /** How a sequence becomes one vector. `capsule` adds the pooler's vector of the first token to the capsules'. */
  pooling: z.enum(['cls', 'mean', 'max', 'capsule']).default('cls'),
  /** Whether the standard network has BERT's dense layer and tanh between the pooled vector and the classifier. */
  pooler: z.boolean().default(true),
  /** Layers, counted from 1, that get a head of their own beside the top one's. */
  exitLayers: z.array(z.int().positive()).default([]),
  /** The layer whose head predicts. Null is the top. */
  outputLayer: z.int().positive().nullable().default(null),
});

export type ClassifySettings = z.infer<typeof classifySettings>;
