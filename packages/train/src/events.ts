import { z } from 'zod';

export const epochSummary = z.object({
  /** Counts from 0. */
  epoch: z.int(),
  trainLoss: z.number(),
  validLoss: z.number().nullable(),
  validScore: z.number().nullable(),
  /** Where a model has several heads, each one's own metric. */
  headScores: z.record(z.string(), z.number().nullable()).default({}),
  residentBytes: z.number(),
});

export type EpochSummary = z.infer<typeof epochSummary>;

export type TrainEvent =
  | { kind: 'note'; text: string }
  | {
      kind: 'step';
      /** Steps done. */
      step: number;
      totalSteps: number;
      epoch: number;
      /** The mean over this epoch's rows so far. */
      loss: number;
      tokensPerSecond: number;
      secondsLeft: number;
    }
  | { kind: 'epoch'; summary: EpochSummary };
