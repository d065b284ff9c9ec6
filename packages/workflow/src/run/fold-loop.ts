import { rm } from 'node:fs/promises';
import { deriveSeed } from '@medalist/core';
import type { EpochSummary, TrainEvent } from '@medalist/tasks';
import type { FoldTrainer } from '../app.ts';
import { counted, formatCount, formatDuration, formatScore } from '../cli/format.ts';
import type { Screen } from '../cli/screen.ts';
import { writeJson } from '../json.ts';
import { foldFiles, type FoldId, foldTitle, type RunFiles } from './layout.ts';

export interface FoldLoop {
  trainer: FoldTrainer;
  run: RunFiles;
  seed: number;
  metric: string;
  engine: { device: string; precision: string };
  screen: Screen;
  signal: AbortSignal;
  afterFold(): Promise<unknown>;
}

function describeEpoch(
  { epoch, trainLoss, validLoss, validScore, headScores, residentBytes }: EpochSummary,
  metric: string,
): string {
  return [
    `epoch ${epoch + 1}`,
    `train loss ${trainLoss.toFixed(4)}`,
    ...(validLoss === null ? [] : [`validation loss ${validLoss.toFixed(4)}`]),
    ...(validScore === null ? [] : [`${metric} ${formatScore(validScore)}`]),
    ...Object.entries(headScores).map(([head, score]) => `${head} ${formatScore(score)}`),
    `memory ${formatCount(residentBytes / 2 ** 20)} MiB`,
  ].join(', ');
}

export function showEvent(
  event: TrainEvent,
  title: string,
  { screen, metric }: Pick<FoldLoop, 'screen' | 'metric'>,
): void {
  switch (event.kind) {
    case 'note':
      screen.line(`${title}: ${event.text}`);
      break;
    case 'epoch':
      screen.line(`${title}: ${describeEpoch(event.summary, metric)}`);
      break;
    case 'step':
      screen.progress(
        title,
        event.step / event.totalSteps,
        `step ${event.step}/${event.totalSteps}, loss ${event.loss.toFixed(3)}, ` +
          `${formatCount(event.tokensPerSecond)} tokens/s, ${formatDuration(event.secondsLeft)} left`,
      );
  }
}

/** Trains each fold in turn. A fold's seed depends only on its number, so the order and the company do not matter. */
export async function trainFolds(folds: readonly FoldId[], loop: FoldLoop): Promise<void> {
  const { trainer, signal, metric, engine } = loop;
  for (const fold of folds) {
    signal.throwIfAborted();
    const title = foldTitle(fold);
    const files = foldFiles(loop.run, fold);
    const seed = deriveSeed(loop.seed, 'fold', fold);
    const outcome = await trainer.fit({ fold, seed, files, signal, onEvent: (event) => showEvent(event, title, loop) });
    await writeJson(files.result, { ...outcome, ...engine });
    await rm(files.checkpoint, { force: true });
    const score = fold === 'refit' ? '' : `, ${metric} ${formatScore(outcome.score)}`;
    const steps = outcome.steps > 0 ? ` after ${counted(outcome.steps, 'step')}` : '';
    loop.screen.line(`${title}: finished${steps}${score}`);
    await loop.afterFold();
  }
}
