import { z } from 'zod';

/** One measurement, which any side can carry out. It reaches a fresh process as JSON. */
export const jobSchema = z.object({
  kind: z.enum(['train', 'mlm', 'fgm', 'tag', 'span', 'folds', 'predict', 'tokenize', 'limit']),
  /** Columns `first`, `second` (if `isPair`), `label` and `fold`; labels and folds count from 0. */
  csv: z.string(),
  isPair: z.boolean(),
  labelCount: z.int(),
  modelName: z.string(),
  modelFolder: z.string(),
  scratchFolder: z.string(),
  maxTokens: z.int(),
  batchRows: z.int(),
  epochs: z.int(),
  learningRate: z.number(),
  seed: z.int(),
  threads: z.int(),
  device: z.enum(['cpu', 'gpu']),
  /** For the product only: training settings beyond those above. */
  settings: z.record(z.string(), z.json()),
  /** For PyTorch only. */
  tuned: z.boolean(),
  compile: z.boolean(),
});

export type Job = z.infer<typeof jobSchema>;

/** The last line that the process prints. */
export const outcomeSchema = z.object({
  /** Real tokens; for `limit`, floating-point operations. */
  work: z.number(),
  seconds: z.number(),
  peakBytes: z.number(),
  /** Choices that the side made for itself. */
  how: z.string(),
  /** For `folds`: out-of-fold probabilities, [rows][labels]. */
  probabilities: z.array(z.array(z.number())).optional(),
});

export type Outcome = z.infer<typeof outcomeSchema>;

/** The body of a measuring process written in TypeScript. */
export async function serve(measure: (job: Job) => Promise<Omit<Outcome, 'peakBytes'>>): Promise<void> {
  const outcome = await measure(jobSchema.parse(JSON.parse(process.argv[2] ?? 'null')));
  process.stdout.write(`${JSON.stringify({ ...outcome, peakBytes: process.resourceUsage().maxRSS * 1024 })}\n`);
}
