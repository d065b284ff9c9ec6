import { classifyConfig } from '@medalist/workflow';
import { z } from 'zod';
import { dualSettings } from './dual.ts';

export const settings = z.strictObject({
  ...classifyConfig.shape,
  ...dualSettings.shape,
  /** `dual` encodes prompt and answer apart; `cross` encodes them as one pair. */
  architecture: z.enum(['dual', 'cross']).default('dual'),
  /** Limits the prompt in `dual`. `maxTokens` limits the answer there, and the whole pair in `cross`. */
  maxPromptTokens: classifyConfig.shape.maxTokens.unwrap().default(512),
  /** These labels are noisy, so TF-IDF needs a strong penalty. */
  tfidfC: classifyConfig.shape.tfidfC.unwrap().default(1),
});

export type Config = z.infer<typeof settings>;
