// A model's TensorBoard scalars, written as it trains.
import { messageOf } from '@medalist/core';
import { type EventLog, openEventLog, readScalars } from '@medalist/report';
import type { TrainEvent } from '@medalist/tasks';
import type { Screen } from '../cli/screen.ts';

const MAX_STEP_POINTS = 1000;

export const readStepLosses = ({ events }: { events: string }) => readScalars(events, 'step/training loss');

/** Never throws, because a chart is not worth a training. */
export function logScalars(
  { events: path }: { events: string },
  { metric, screen }: { metric: string; screen: Pick<Screen, 'line'> },
): (event: TrainEvent) => void {
  let log: EventLog | undefined;
  let lastStep = Infinity;
  let hasFailed = false;

  function write(event: TrainEvent): void {
    if (event.kind === 'note') return;
    log ??= openEventLog(path);
    if (event.kind === 'epoch') {
      const { epoch, trainLoss, validLoss, validScore, headScores } = event.summary;
      const heads = Object.entries(headScores).map(([head, score]) => [`head ${head}`, score] as const);
      const losses = { 'training loss': trainLoss, 'validation loss': validLoss };
      log.rewind('epoch', epoch + 1);
      log.add('epoch', epoch + 1, { ...losses, [metric]: validScore, ...Object.fromEntries(heads) });
      return;
    }
    const { step, totalSteps, epoch, loss, tokensPerSecond } = event;
    // A resumed training repeats the steps since its checkpoint, and one on pseudo-labels follows its teacher's.
    if (step <= lastStep) {
      log.rewind('step', step);
      log.rewind('epoch', epoch + 1);
    }
    lastStep = step;
    if (step % Math.ceil(totalSteps / MAX_STEP_POINTS) > 0 && step < totalSteps) return;
    log.add('step', step, { 'training loss': loss, 'tokens per second': tokensPerSecond });
  }

  return (event) => {
    try {
      if (!hasFailed) write(event);
    } catch (error) {
      hasFailed = true;
      screen.line(`Training goes on without TensorBoard's ${path}: ${messageOf(error)}`);
    }
  };
}
