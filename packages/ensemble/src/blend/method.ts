import type { Outputs, Target, Truth } from '@medalist/data';
import type { z } from 'zod';

/** Several models' outputs for the same rows of one target. */
export interface Members {
  target: Target;
  members: readonly Outputs[];
}

/** What a method is fitted on: rows that no member trained on. */
export interface BlendRows extends Members {
  truth: Truth;
  /** The metric, over labelled rows only. Higher is better, and null is undefined. */
  score: (truth: Truth, outputs: Outputs) => number | null;
  seed: number;
}

export interface MethodTraits {
  kinds: readonly Target['kind'][];
  /** The labelled rows that fitting needs: 0 for a method that never reads a label. */
  minLabelledRows: number;
}

export interface Method<State> extends MethodTraits {
  /** The stored form. Runs on disk hold it, so it may only gain optional keys. */
  state: z.ZodType<State>;
  fit(rows: BlendRows): State | Promise<State>;
  /** A row's result depends on that row alone. A class's values may be in any scale: the caller makes them sum to 1. */
  apply(state: State, members: Members): Outputs | Promise<Outputs>;
}

export const EVERY_KIND: MethodTraits['kinds'] = ['class', 'multi-label', 'regression'];

/** A search takes a step only for a gain beyond rounding. */
export const MIN_GAIN = 1e-9;
