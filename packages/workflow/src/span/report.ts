import { z } from 'zod';
import { formatScore } from '../cli/format.ts';
import { thresholdsSchema } from './answers.ts';
import type { SpanMetric } from './description.ts';

/** `answering` in `metrics.json`. The parts are cross-validated, and the thresholds are those for new questions. */
export const spanReport = z.object({ parts: z.record(z.string(), z.number()), thresholds: thresholdsSchema });
export type SpanReport = z.infer<typeof spanReport>;

export function describeReport({ parts, thresholds: { long, short } }: SpanReport, { compares }: SpanMetric): string[] {
  const scores = Object.entries(parts).map(([name, score]) => `${name} ${formatScore(score)}`);
  const thresholds =
    compares === 'units'
      ? `Thresholds: long ${long.toFixed(3)}, short ${short.toFixed(3)}`
      : `Threshold: ${short.toFixed(3)}`;
  return [`Out of fold: ${scores.join(', ')}. ${thresholds}.`];
}
