import { tagConfig } from '@medalist/workflow';
import { z } from 'zod';

export const settings = z.strictObject({
  ...tagConfig.shape,
  /** Template essays to train on, beside any `--extra-data`. */
  generatedEssays: z.int().nonnegative().default(0),
  /** Their usual length in words. Shorter ones hold as many details, and cost less to train on. */
  generatedWords: z.int().min(1).default(80),
  /** The share of them without any detail of their author's. */
  generatedCleanShare: z.number().min(0).max(1).default(0.2),
  /** Names that are never a student's. The defaults taught the competition's course. */
  instructors: z.array(z.string().trim().min(1)).default(['Angela Meyer', 'Jeanne Liedtka', 'Ed Hess', 'Tim Ogilvie']),
});

export type Config = z.infer<typeof settings>;
