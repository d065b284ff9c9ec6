import { z } from 'zod';
import { encoderSettings } from './pretrain/settings.ts';

/** The settings that every app has. An app spreads this shape, its task's and its own into one flat object. */
export const runSettings = z.strictObject({
  /** A Hugging Face hub name, a folder, `new` for random weights, or `tfidf` for the linear model alone. */
  model: z.string().min(1),
  /** 1 is a single split, which holds out `validShare` of the rows. */
  folds: z.int().min(1).default(5),
  validShare: z.number().gt(0).lt(1).default(0.2),
  seed: z.int().default(42),
  /** Chooses the folds; `null` takes `seed`. Runs that share it have the same folds, as fitted blends need. */
  foldSeed: z.int().nullable().default(null),
  /** A column of the training file that names each row's fold. It replaces `folds`. */
  foldColumn: z.string().min(1).nullable().default(null),
  /** After the folds, train once more on every row, and submit that model's predictions. */
  refit: z.boolean().default(false),
  device: z.enum(['auto', 'cpu', 'gpu']).default('auto'),
  precision: z.enum(['auto', 'fp32', 'bf16']).default('auto'),
  /** `null` leaves the count to the engine. */
  threads: z.int().min(1).nullable().default(null),
  /** How many GPUs share each batch of one training. Without a GPU, they are logical devices of the CPU. */
  replicas: z.int().min(1).max(64).default(1),
  xla: z.enum(['auto', 'off', 'fused', 'whole']).default('auto'),
  maxTokens: z.int().min(8).default(256),
  ...encoderSettings.shape,
});

export type RunSettings = z.infer<typeof runSettings>;

/** The `model` of a run that has no encoder. */
export const TFIDF_MODEL = 'tfidf';

export const usesEncoder = ({ model }: Pick<RunSettings, 'model'>) => model !== TFIDF_MODEL;

/**
 * Settings that may differ when a run is continued. They say where and in what pieces the work is done, or add work,
 * and leave finished folds valid. The model is compared by its files rather than by its name.
 */
export const CHANGEABLE_KEYS: readonly string[] = [
  'model',
  'refit',
  'device',
  'threads',
  'replicas',
  'xla',
  'checkpointSeconds',
  'gradientCheckpointing',
  'maxBatchTokens',
];
