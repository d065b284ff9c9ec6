import type { TrainSettings } from './settings.ts';

const PLATEAU_FACTOR = 0.5;
/** PyTorch's default: a loss must fall by this share to count as better. */
const PLATEAU_THRESHOLD = 1e-4;

/** Halves the rate after each epoch whose loss is not the best so far (`ReduceLROnPlateau` with no patience). */
function plateauScale(epochLosses: readonly number[]): number {
  let scale = 1;
  let best = Infinity;
  for (const loss of epochLosses) {
    if (loss < best * (1 - PLATEAU_THRESHOLD)) best = loss;
    else scale *= PLATEAU_FACTOR;
  }
  return scale;
}

/** The share of the full learning rate at a step, counted from 0, as in Transformers' schedules. */
export function learningRateScale(
  { schedule, warmupShare }: Pick<TrainSettings, 'schedule' | 'warmupShare'>,
  { step, totalSteps, epochLosses }: { step: number; totalSteps: number; epochLosses: readonly number[] },
): number {
  // Rounded down, so that a very short run is not spent warming up.
  const warmupSteps = Math.floor(warmupShare * totalSteps);
  if (step < warmupSteps) return step / warmupSteps;
  const progress = (step - warmupSteps) / (totalSteps - warmupSteps);
  switch (schedule) {
    case 'constant':
      return 1;
    case 'linear':
      return 1 - progress;
    case 'cosine':
      return (1 + Math.cos(Math.PI * progress)) / 2;
    case 'plateau':
      return plateauScale(epochLosses);
  }
}
