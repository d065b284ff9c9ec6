import { setImmediate } from 'node:timers/promises';
import { at } from '@medalist/core';
import type { Variable } from '@medalist/engine';
import { countTokens, planTraining, type Step } from './batching/plan.ts';
import { type Progress, resumeFrom, writeCheckpoint } from './checkpoint.ts';
import { judgeEpochs } from './early-stopping.ts';
import type { EpochSummary, TrainEvent } from './events.ts';
import { createOptimiser } from './optimiser.ts';
import { learningRateScale } from './schedule.ts';
import type { TrainSettings } from './settings.ts';
import { createStepper, type Stepper, type Trainable } from './step.ts';
import { WeightCopies } from './weight-copies.ts';

export interface FitJob {
  seed: number;
  trainRows: readonly number[];
  /** Training resumes from this file if it exists. The caller deletes it once the result is stored. */
  checkpointFile: string;
  /** On abort, training writes its checkpoint and throws the reason. */
  signal: AbortSignal;
  onEvent(event: TrainEvent): void;
}

export interface FitOptions extends FitJob {
  settings: TrainSettings;
  /** Scores the current weights after each epoch; a higher score is better. */
  validate?: () => Promise<{ loss: number; score: number; headScores?: EpochSummary['headScores'] }>;
  /** Called with the number of steps done, before any checkpoint holds that step. */
  afterStep?: ((step: number) => Promise<void>) | undefined;
}

export interface FitResult {
  history: EpochSummary[];
  /** The epoch whose weights the model now has. */
  keptEpoch: number;
  steps: number;
  trainTokens: number;
  /** Wall time of planning, recording and steps, without validation. */
  trainSeconds: number;
}

/** The state of one training. */
class Training<Input> {
  private readonly model: Trainable<Input>;
  private readonly options: FitOptions;
  private readonly plan: Step[];
  private readonly stepper: Stepper;
  /** Everything that a checkpoint holds, by name. */
  private readonly variables: Map<string, Variable>;
  /** With early stopping, a copy of each weight as it was after the best epoch. */
  private readonly best: WeightCopies | undefined;
  private readonly average: WeightCopies | undefined;
  private readonly owned: ({ dispose(): void } | undefined)[];
  private progress!: Progress;
  private clock = performance.now();
  private lastSaved = performance.now();

  constructor(model: Trainable<Input>, options: FitOptions) {
    const { trainRows, seed, settings, validate } = options;
    this.model = model;
    this.options = options;
    const { weights, lengths, windowStarts, sampleWeight } = model;
    this.plan = planTraining(trainRows, { lengths, windowStarts, sampleWeight, seed, settings });
    const optimiser = createOptimiser(weights, settings);
    this.stepper = createStepper(model, optimiser, { seed, settings });
    this.best = validate && settings.patience !== null ? new WeightCopies(weights, 'best') : undefined;
    this.average = settings.emaDecay === null ? undefined : new WeightCopies(weights, 'average');
    this.variables = new Map([
      ...optimiser.state,
      ...weights.map(({ name, variable }) => [`weight/${name}`, variable] as const),
      ...[this.best, this.average].flatMap((copies) => [...(copies?.state ?? [])]),
    ]);
    this.owned = [this.stepper, optimiser, this.best, this.average];
  }

  async run(): Promise<FitResult> {
    const { checkpointFile, signal, settings } = this.options;
    const progress = (this.progress = resumeFrom(checkpointFile, this.variables));
    if (progress.step > 0) this.options.onEvent({ kind: 'note', text: `Resuming after step ${progress.step}.` });
    try {
      await this.closeEpochIfDue();
      while (progress.step < this.plan.length && !this.verdict().shouldStop) {
        // A step blocks the event loop, so signals arrive only here.
        await setImmediate();
        signal.throwIfAborted();
        this.takeStep();
        await this.options.afterStep?.(progress.step);
        await this.closeEpochIfDue();
        if (performance.now() - this.lastSaved >= 1000 * settings.checkpointSeconds) await this.save();
      }
    } catch (error) {
      if (error === signal.reason && progress.step > 0) await this.save();
      throw error;
    }
    // The caller still has to predict and store the result, which can take long enough to be interrupted.
    await this.save();
    (this.best ?? this.average)?.swap();
    const { history, step, tokens, seconds } = progress;
    return { history, keptEpoch: this.verdict().bestEpoch, steps: step, trainTokens: tokens, trainSeconds: seconds };
  }

  dispose(): void {
    for (const item of this.owned) item?.dispose();
  }

  private verdict(): { bestEpoch: number; shouldStop: boolean } {
    const { history } = this.progress;
    if (!this.best) return { bestEpoch: history.length - 1, shouldStop: false };
    return judgeEpochs(
      history.map(({ validScore }) => validScore ?? -Infinity),
      this.options.settings,
    );
  }

  private takeStep(): void {
    const { progress, model } = this;
    const { step, history } = progress;
    const totalSteps = this.plan.length;
    const { epoch, batches } = at(this.plan, step);
    // A refit has no validation rows, so its plateau is one of the training loss.
    const epochLosses = history.map(({ validLoss, trainLoss }) => validLoss ?? trainLoss);
    const rateScale = learningRateScale(this.options.settings, { step, totalSteps, epochLosses });
    const loss = this.stepper.take({ epoch, batches }, { step, rateScale });
    // TensorFlow's warm-up of the decay, without which a short run's average would stay near its first weights.
    this.average?.approach(1 - Math.min(this.options.settings.emaDecay ?? 0, (1 + step) / (10 + step)));

    const rows = batches.flatMap((batch) => batch.rows);
    const labels = Math.max(...model.labelCounts(rows));
    const now = performance.now();
    progress.step++;
    progress.epochLossSum += loss * labels;
    progress.epochLabels += labels;
    progress.tokens += countTokens(rows, model);
    progress.seconds += (now - this.clock) / 1000;
    this.clock = now;
    this.options.onEvent({
      kind: 'step',
      step: progress.step,
      totalSteps,
      epoch,
      loss: this.epochLoss(),
      tokensPerSecond: progress.tokens / progress.seconds,
      secondsLeft: ((totalSteps - progress.step) * progress.seconds) / progress.step,
    });
  }

  private epochLoss(): number {
    return this.progress.epochLossSum / Math.max(this.progress.epochLabels, 1);
  }

  /** Validates once an epoch's last step is done. A run interrupted while validating comes back here. */
  private async closeEpochIfDue(): Promise<void> {
    const { progress } = this;
    const epoch = progress.history.length;
    if (this.plan[progress.step - 1]?.epoch !== epoch || this.plan[progress.step]?.epoch === epoch) return;
    this.average?.swap();
    try {
      await this.closeEpoch(epoch);
    } finally {
      this.average?.swap();
    }
    this.clock = performance.now();
  }

  private async closeEpoch(epoch: number): Promise<void> {
    const { progress } = this;
    const validation = await this.options.validate?.();
    const summary = {
      epoch,
      trainLoss: this.epochLoss(),
      validLoss: validation?.loss ?? null,
      validScore: validation?.score ?? null,
      headScores: validation?.headScores ?? {},
      residentBytes: process.memoryUsage.rss(),
    };
    progress.history.push(summary);
    progress.epochLossSum = progress.epochLabels = 0;
    if (this.verdict().bestEpoch === epoch) this.best?.take();
    this.options.onEvent({ kind: 'epoch', summary });
  }

  private async save(): Promise<void> {
    await writeCheckpoint(this.options.checkpointFile, this.variables, this.progress);
    this.lastSaved = performance.now();
  }
}

/** Trains the model's weights in place. */
export async function fit<Input>(model: Trainable<Input>, options: FitOptions): Promise<FitResult> {
  const training = new Training(model, options);
  try {
    return await training.run();
  } finally {
    training.dispose();
  }
}
