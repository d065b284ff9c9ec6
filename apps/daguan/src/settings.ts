import { classifyConfig } from '@medalist/workflow';
import { z } from 'zod';

export const settings = z.strictObject({
  ...classifyConfig.shape,
  /** Of the head that predicts only the first part of a label. The whole label's head has 1. */
  level1LossWeight: z.number().nonnegative().default(0),
});

export type Config = z.infer<typeof settings>;
