import { at } from '@medalist/core';
import { rocAuc } from '@medalist/metrics';
import type { EncoderConfig } from '@medalist/models';
import type { Job, Outcome } from './job.ts';
import type { Side } from './sides.ts';

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (at(sorted, (sorted.length - 1) >> 1) + at(sorted, sorted.length >> 1)) / 2;
}

export const rateOf = ({ work, seconds }: Outcome) => work / seconds;
export const whole = (value: number) => Math.round(value).toLocaleString('en-US');

/** The mean over labels of each one's ROC AUC against the rest. */
function macroAuc(labels: readonly number[], probabilities: readonly number[][]): number {
  const scores = at(probabilities, 0).map((_, label) =>
    rocAuc(
      labels.map((actual) => Number(actual === label)),
      probabilities.map((row) => at(row, label)),
    ),
  );
  return scores.reduce((sum, score) => sum + score, 0) / scores.length;
}

/** The dense products of the layers that run at every token, forward and backward. Attention is not counted. */
function flopsPerToken({ family, hiddenWidth, feedForwardWidth, layerCount }: EncoderConfig, side: Side): number {
  const fullLayers = side === 'Medalist' ? layerCount - 1 : layerCount;
  const innerProducts = family === 'modernbert' ? 3 : 2;
  return 6 * fullLayers * hiddenWidth * (4 * hiddenWidth + innerProducts * feedForwardWidth);
}

export interface Results {
  name: string;
  kind: Job['kind'];
  outcomes: Map<Side, Outcome[]>;
  labels: readonly number[];
  config: EncoderConfig;
  limitFlops: number;
  /** Settings in which the product differs from the peer. */
  method: Job['settings'] | undefined;
}

export const TABLE_HEADER = [
  '| Work | Side | Median (range) | Medalist is | Peak MiB | Notes |',
  '|---|---|---|---|---|---|',
];

export function tableRows({ name, kind, outcomes, labels, config, limitFlops, method }: Results): string[] {
  const ours = median((outcomes.get('Medalist') ?? []).map(rateOf));
  return [...outcomes].map(([side, runs]) => {
    const rate = median(runs.map(rateOf));
    const figures = runs.map((run) => (kind === 'folds' ? run.seconds : rateOf(run)));
    const unit = kind === 'folds' ? 's' : kind === 'tokenize' ? 'rows/s' : 'tokens/s';
    const notes = [...new Set(runs.map(({ how }) => how))].filter(Boolean);
    if (kind === 'train') notes.push(`${whole((100 * rate * flopsPerToken(config, side)) / limitFlops)}% of the limit`);
    const scores = runs.flatMap(({ probabilities }) =>
      probabilities ? macroAuc(labels, probabilities).toFixed(4) : [],
    );
    if (scores.length > 0) notes.push(`macro AUC by seed ${scores.join(', ')}`);
    if (side === 'Medalist' && method) notes.push(JSON.stringify(method));
    const cells = [
      name,
      side,
      `${whole(median(figures))} ${unit} (${whole(Math.min(...figures))} to ${whole(Math.max(...figures))})`,
      side === 'Medalist' ? '' : `${(ours / rate).toFixed(2)}x`,
      whole(median(runs.map(({ peakBytes }) => peakBytes)) / 2 ** 20),
      notes.join('; '),
    ];
    return `| ${cells.join(' | ')} |`;
  });
}
