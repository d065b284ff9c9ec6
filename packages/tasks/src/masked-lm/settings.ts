import { trainSettings, type TrainSettings } from '@medalist/train';
import { z } from 'zod';
import { classifySettings } from '../classify/settings.ts';

const count = z.int().positive();

/** Pre-training's own settings. They stand beside fine-tuning's in one flat config. */
export const pretrainSettings = z.strictObject({
  /** At 0, `train` does no pre-training. */
  pretrainEpochs: z.int().nonnegative().default(0),
  pretrainMaxSteps: count.nullable().default(null),
  pretrainBatchRows: count.default(32),
  /** Null takes one of `PRETRAIN_RATES`. */
  pretrainLearningRate: z.number().positive().nullable().default(null),
  pretrainWarmupShare: z.number().min(0).max(1).default(0.1),
  pretrainOptimiser: z.enum(['adamw', 'lamb']).default('adamw'),
  /** Null keeps the model's own rates. */
  pretrainDropout: z.number().min(0).lt(1).nullable().default(null),
  pretrainWeightDecay: z.number().nonnegative().default(0.01),
  /** A second loss, beside that of the masked tokens. */
  pretrainTask: z.enum(['none', 'nsp', 'simcse']).default('none'),
  /** The model is also stored after each of these steps. */
  pretrainSaveSteps: z.array(count).default([]),
  maskShare: z.number().gt(0).lt(1).default(0.15),
  maskWholeWords: z.boolean().default(false),
  /** The shares of masked runs that are 1, 2, 3... long. */
  maskNgrams: z
    .array(z.number().nonnegative())
    .refine((shares) => shares.some((share) => share > 0), { error: 'One share must be above 0' })
    .default([1]),
});

const { checkpointSeconds, maxBatchTokens, gradientCheckpointing } = classifySettings.shape;

/** Those, and the few of fine-tuning's that say only how the work is done. */
export const maskedLmSettings = z.object({
  ...pretrainSettings.shape,
  ...{ checkpointSeconds, maxBatchTokens, gradientCheckpointing },
});

export type MaskedLmSettings = z.infer<typeof maskedLmSettings>;

/** By the weights that pre-training starts from. */
export const PRETRAIN_RATES = { random: 5e-4, trained: 5e-5 };

/** The settings as the loop takes them. */
export function loopSettings(settings: MaskedLmSettings): TrainSettings {
  return trainSettings.parse({
    epochs: settings.pretrainEpochs,
    maxSteps: settings.pretrainMaxSteps,
    batchRows: settings.pretrainBatchRows,
    // SimCSE's negatives are the other rows of a pass, so splitting a step would change its loss.
    maxBatchTokens: settings.pretrainTask === 'simcse' ? Number.MAX_SAFE_INTEGER : settings.maxBatchTokens,
    learningRate: settings.pretrainLearningRate ?? PRETRAIN_RATES.trained,
    warmupShare: settings.pretrainWarmupShare,
    optimiser: settings.pretrainOptimiser,
    weightDecay: settings.pretrainWeightDecay,
    checkpointSeconds: settings.checkpointSeconds,
  });
}
