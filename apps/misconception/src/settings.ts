import { classifyConfig } from '@medalist/workflow';
import { z } from 'zod';

const weight = z.number().nonnegative();

export const settings = z.strictObject({
  ...classifyConfig.shape,
  answerLossWeight: weight.default(0.4),
  explanationLossWeight: weight.default(0.3),
  misconceptionLossWeight: weight.default(0.3),
  jointLossWeight: weight.default(1),
  /** The joint head's share in a prediction. The other three heads have the rest. */
  jointShare: z.number().min(0).max(1).default(0.5),
  /** The encoder reads this many words of the question, or with null all. The head knows a question by its id. */
  questionWords: z.int().nonnegative().nullable().default(null),
});

export type Config = z.infer<typeof settings>;
