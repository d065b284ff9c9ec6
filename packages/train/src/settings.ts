import { z } from 'zod';

const count = z.int().positive();

export const trainSettings = z.strictObject({
  epochs: count.default(3),
  /** Ends training early, with the schedule fitted to this many steps. */
  maxSteps: count.nullable().default(null),
  /** Rows per optimiser step. */
  batchRows: count.default(16),
  /** A step with more tokens is accumulated over several passes. The default depends on the device. */
  maxBatchTokens: count.nullable().default(null),
  learningRate: z.number().positive().default(5e-5),
  headLearningRate: z.number().positive().nullable().default(null),
  /** Each encoder layer learns at this share of the rate of the one above. */
  layerDecay: z.number().positive().max(1).default(1),
  weightDecay: z.number().nonnegative().default(0.01),
  clipNorm: z.number().positive().nullable().default(1),
  schedule: z.enum(['constant', 'linear', 'cosine', 'plateau']).default('linear'),
  warmupShare: z.number().min(0).max(1).default(0.1),
  /** Stop after this many epochs without a gain of `minDelta`, and keep the best epoch. Null keeps the last. */
  patience: count.nullable().default(null),
  minDelta: z.number().nonnegative().default(0),
  checkpointSeconds: z.number().nonnegative().default(300),
  optimiser: z.enum(['adamw', 'lamb']).default('adamw'),
  /** Below this mean loss, a step climbs instead of descending. */
  floodLevel: z.number().nonnegative().default(0),
  /** Validation and the stored model use a moving average of the weights. Null uses the weights themselves. */
  emaDecay: z.number().gt(0).lt(1).nullable().default(null),
  adversary: z.enum(['none', 'fgm', 'pgd', 'awp']).default('none'),
  /** The norm by which FGM moves a weight, and beyond which PGD does not. */
  adversarialRadius: z.number().positive().default(1),
  /** FGM and PGD move the first layer's weights as well as the word embeddings. */
  adversarialFirstLayer: z.boolean().default(false),
  /** The chance that a step is attacked. */
  adversarialShare: z.number().gt(0).max(1).default(1),
  /** The first epoch, from 0, whose steps are attacked. */
  adversarialFromEpoch: z.int().nonnegative().default(0),
  pgdSteps: count.default(3),
  pgdStepSize: z.number().positive().default(0.3),
  /** AWP moves each dense layer's matrix by this share of its norm. */
  awpShare: z.number().positive().default(0.005),
});

export type TrainSettings = z.infer<typeof trainSettings>;
