import type { TrainSettings } from './settings.ts';

/** Any gain makes an epoch the best; only a gain above `minDelta` renews the patience. */
export function judgeEpochs(
  scores: readonly number[],
  { patience, minDelta }: Pick<TrainSettings, 'patience' | 'minDelta'>,
): { bestEpoch: number; shouldStop: boolean } {
  let toBeat = -Infinity;
  let staleEpochs = 0;
  for (const score of scores) {
    if (score > toBeat + minDelta) [toBeat, staleEpochs] = [score, 0];
    else staleEpochs++;
  }
  return { bestEpoch: scores.indexOf(Math.max(...scores)), shouldStop: patience !== null && staleEpochs >= patience };
}
