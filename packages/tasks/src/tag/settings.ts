import { z } from 'zod';
import { fineTuningSettings, share } from '../fine-tuning-settings.ts';

export const tagSettings = z.strictObject({
  ...fineTuningSettings.shape,
  loss: z.enum(['cross-entropy', 'focal']).default('cross-entropy'),
  /** The weight in the loss of a word that is in no entity. */
  outsideWeight: z.number().positive().default(1),
  /** Every piece learns its word's type. With `word`, a word's pieces together count as one. */
  lossPer: z.enum(['word', 'piece']).default('word'),
  /** The chance that a piece is replaced by the mask token. */
  maskPieces: share.default(0),
  /** The chance that an entity is replaced by another of its type. */
  swapShare: z.number().min(0).max(1).default(0),
  /** The length of a window when predicting. Null is `maxTokens`. */
  predictTokens: z.int().min(8).nullable().default(null),
  /** How many tokens such a window shares with the one before. Null is a quarter of it. */
  overlap: z.int().nonnegative().nullable().default(null),
});

export type TagSettings = z.infer<typeof tagSettings>;

export const isAugmented = ({ maskPieces, swapShare }: TagSettings) => maskPieces > 0 || swapShare > 0;
