import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { deriveSeed } from '@medalist/core';
import type { EpochSummary, TrainEvent } from '@medalist/tasks';
import type { FoldOutcome, FoldTrainer, StageJob } from '../app.ts';
import { counted, formatCount, formatDuration, formatScore } from '../cli/format.ts';
import type { Screen } from '../cli/screen.ts';
import { writeJson } from '../json.ts';
import { logScalars } from '../report/scalars.ts';
import { FIRST_STAGE, foldFiles, type FoldId, foldTitle, type RunFiles } from './layout.ts';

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

export const modelTitle = (id: FoldId | typeof FIRST_STAGE) => (id === FIRST_STAGE ? 'First stage' : foldTitle(id));

/** Trains one model, and marks it as finished. */
async function trainModel(
  id: FoldId | typeof FIRST_STAGE,
  fit: (job: StageJob) => Promise<FoldOutcome>,
  loop: FoldLoop,
): Promise<void> {
  const { signal, metric, engine } = loop;
  signal.throwIfAborted();
  const title = modelTitle(id);
  const files = foldFiles(loop.run, id);
  const seed = deriveSeed(loop.seed, 'fold', id);
  const log = logScalars(files, loop);
  function onEvent(event: TrainEvent): void {
    showEvent(event, title, loop);
    log(event);
  }
  const outcome = await fit({ seed, files, signal, onEvent });
  await writeJson(files.result, { ...outcome, ...engine });
  await rm(files.checkpoint, { force: true });
  const score = typeof id === 'number' ? `, ${metric} ${formatScore(outcome.score)}` : '';
  const steps = outcome.steps > 0 ? ` after ${counted(outcome.steps, 'step')}` : '';
  loop.screen.line(`${title}: finished${steps}${score}`);
  await loop.afterFold();
}

/** Trains each fold in turn. A fold's seed depends only on its number, so the order and the company do not matter. */
export async function trainFolds(folds: readonly FoldId[], loop: FoldLoop): Promise<void> {
  const { trainer } = loop;
  const firstStage = foldFiles(loop.run, FIRST_STAGE);
  if (trainer.fitFirstStage && !existsSync(firstStage.result))
    await trainModel(FIRST_STAGE, trainer.fitFirstStage, loop);
  for (const fold of folds) await trainModel(fold, (job) => trainer.fit({ ...job, fold, firstStage }), loop);
}
