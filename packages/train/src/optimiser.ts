import { at } from '@medalist/core';
import { record, type Tensor, tf, Variable } from '@medalist/engine';
import type { Weight } from '@medalist/models';
import { normOf } from './norm.ts';
import type { TrainSettings } from './settings.ts';
import { BETA_1, BETA_2, type Slot, UPDATE_RULES } from './update-rules.ts';

/** What `clip_grad_norm_` adds to the norm. */
const CLIP_EPSILON = 1e-6;

type Settings = Pick<
  TrainSettings,
  'optimiser' | 'learningRate' | 'headLearningRate' | 'layerDecay' | 'weightDecay' | 'clipNorm'
>;

/** Heads may have their own rate, and lower layers learn more slowly. */
function rateOf({ level }: Weight, topLevel: number, { learningRate, headLearningRate, layerDecay }: Settings): number {
  return level === undefined ? (headLearningRate ?? learningRate) : learningRate * layerDecay ** (topLevel - level);
}

export interface Optimiser {
  /** The moments, by name, for checkpoints. */
  state: Map<string, Variable>;
  /** Clips and applies one gradient per weight, and returns their norm before clipping. `step` counts from 0. */
  apply(gradients: Tensor[], schedule: { step: number; rateScale: number }): number;
  dispose(): void;
}

/** AdamW or LAMB, with clipping by the global norm. Only matrices decay. */
export function createOptimiser(weights: readonly Weight[], settings: Settings): Optimiser {
  const rule = UPDATE_RULES[settings.optimiser];
  const topLevel = Math.max(...weights.map(({ level = 0 }) => level));
  const state = new Map<string, Variable>();
  const moment = (name: string, shape: readonly number[]) => {
    const variable = Variable.create(shape);
    state.set(name, variable);
    return variable;
  };
  const slots = weights.map(({ name, shape, variable }): Slot => {
    return { variable, mean: moment(`mean/${name}`, shape), variance: moment(`variance/${name}`, shape) };
  });

  const applyAll = record(function optimiserStep(
    input: { gradients: Tensor[] } & Record<'rateScale' | 'correction' | 'epsilon', Tensor>,
  ) {
    const { gradients, rateScale, correction, epsilon } = input;
    const norm = normOf(...gradients);
    const { clipNorm, weightDecay } = settings;
    const gradientScale =
      clipNorm === null ? tf.scalar(1) : tf.minimum(tf.div(clipNorm, tf.add(norm, CLIP_EPSILON)), 1);
    weights.forEach((weight, index) => {
      const isMatrix = weight.kind === 'matrix';
      const rate = tf.mul(rateScale, rateOf(weight, topLevel, settings));
      rule.apply({
        ...{ slot: at(slots, index), gradient: at(gradients, index), isMatrix, decay: isMatrix ? weightDecay : 0 },
        scalars: { gradientScale, rate, correction, epsilon },
      });
    });
    return norm;
  });

  return {
    state,
    apply: (gradients, { step, rateScale }) =>
      tf.tidy(() => {
        const root = Math.sqrt(1 - BETA_2 ** (step + 1));
        const norm = applyAll({
          gradients,
          rateScale: tf.scalar(rateScale),
          correction: tf.scalar(root / (1 - BETA_1 ** (step + 1))),
          epsilon: tf.scalar(rule.epsilon * root),
        });
        return at(norm.dataSync(), 0);
      }),
    dispose() {
      applyAll.dispose();
      for (const variable of state.values()) variable.dispose();
    },
  };
}
