import { z } from 'zod';
import { fineTuningSettings } from '../fine-tuning-settings.ts';

export const spanSettings = z.strictObject({
  ...fineTuningSettings.shape,
  /** A longer question is cut. It never takes more than half of a window. */
  questionTokens: z.int().positive().default(64),
  /** The length of a window when predicting. Null is `maxTokens`. */
  predictTokens: z.int().min(8).nullable().default(null),
  /** How many of the context's tokens a window shares with the one before. Null is a quarter of the window. */
  overlap: z.int().nonnegative().nullable().default(null),
  /** A window ends with a long-answer candidate where it can. No answer crosses there, so the next needs no overlap. */
  alignWindows: z.boolean().default(true),
  /** The share of the windows without an answer that training keeps. */
  answerlessShare: z.number().gt(0).max(1).default(1),
  /** Which of a question's answerless windows those are: any, or the ones with most of the question's rare tokens. */
  answerlessChoice: z.enum(['random', 'similar']).default('random'),
  /** The loss is this many times the mean over windows with an answer, plus the mean over the others. */
  answerWeight: z.number().positive().default(2),
  /** The longest short answer. */
  answerTokens: z.int().positive().default(30),
});

export type SpanSettings = z.infer<typeof spanSettings>;
