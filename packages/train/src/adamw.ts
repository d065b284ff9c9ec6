import { at } from '@medalist/core';
import { fuse, rawOp, record, type Tensor, tf, Variable } from '@medalist/engine';
import type { Weight } from '@medalist/models';
import type { TrainSettings } from './settings.ts';

const BETA_1 = 0.9;
const BETA_2 = 0.999;
const EPSILON = 1e-8;
/** What `clip_grad_norm_` adds to the norm. */
const CLIP_EPSILON = 1e-6;

type Settings = Pick<TrainSettings, 'learningRate' | 'headLearningRate' | 'layerDecay' | 'weightDecay' | 'clipNorm'>;

/** A weight's parameter group: heads may have their own rate, lower layers learn more slowly, only matrices decay. */
function groupOf({ level, kind }: Weight, topLevel: number, settings: Settings) {
  const { learningRate, headLearningRate, layerDecay, weightDecay } = settings;
  return {
    rate: level === undefined ? (headLearningRate ?? learningRate) : learningRate * layerDecay ** (topLevel - level),
    decay: kind === 'matrix' ? weightDecay : 0,
  };
}

interface Slot {
  variable: Variable;
  mean: Variable;
  variance: Variable;
}

/** `kept` is the share of a weight that its decay leaves, if it has one. */
type Scalars = Record<'gradientScale' | 'stepSize' | 'epsilon', Tensor> & { kept: Tensor | undefined };

const update = fuse(function adamUpdate({
  slot,
  gradient,
  scalars,
}: {
  slot: Slot;
  gradient: Tensor;
  scalars: Scalars;
}) {
  const { variable, mean, variance } = slot;
  const { gradientScale, stepSize, epsilon, kept } = scalars;
  if (kept) variable.assign(tf.mul(variable.value(), kept));
  // With both powers of beta at 0, the op makes no bias correction of its own.
  const [power, beta1, beta2] = [tf.scalar(0), tf.scalar(BETA_1), tf.scalar(BETA_2)];
  Variable.update(
    'ResourceApplyAdam',
    [variable, mean, variance],
    [power, power, stepSize, beta1, beta2, epsilon, tf.mul(gradient, gradientScale)],
  );
});

export interface Optimiser {
  /** The moments, by name, for checkpoints. */
  state: Map<string, Variable>;
  /** Clips and applies one gradient per weight, and returns their norm before clipping. `step` counts from 0. */
  apply(gradients: Tensor[], schedule: { step: number; rateScale: number }): number;
  dispose(): void;
}

/** PyTorch's AdamW, with clipping by the global norm. */
export function createAdamW(weights: readonly Weight[], settings: Settings): Optimiser {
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

  const applyAll = record(function adamStep(
    input: { gradients: Tensor[] } & Record<'rate' | 'step' | 'epsilon', Tensor>,
  ) {
    const { gradients, epsilon } = input;
    const norm = tf.sqrt(tf.mul(tf.addN(gradients.map((gradient) => rawOp('L2Loss', [gradient]))), 2));
    const { clipNorm } = settings;
    const gradientScale =
      clipNorm === null ? tf.scalar(1) : tf.minimum(tf.div(clipNorm, tf.add(norm, CLIP_EPSILON)), 1);
    weights.forEach((weight, index) => {
      const { rate, decay } = groupOf(weight, topLevel, settings);
      const kept = decay > 0 ? tf.sub(1, tf.mul(input.rate, rate * decay)) : undefined;
      const scalars = { gradientScale, stepSize: tf.mul(input.step, rate), epsilon, kept };
      update({ slot: at(slots, index), gradient: at(gradients, index), scalars });
    });
    return norm;
  });

  return {
    state,
    apply: (gradients, { step, rateScale }) =>
      tf.tidy(() => {
        // Both bias corrections fold into the step size and epsilon.
        const root = Math.sqrt(1 - BETA_2 ** (step + 1));
        const norm = applyAll({
          gradients,
          rate: tf.scalar(rateScale),
          step: tf.scalar((rateScale * root) / (1 - BETA_1 ** (step + 1))),
          epsilon: tf.scalar(EPSILON * root),
        });
        return at(norm.dataSync(), 0);
      }),
    dispose() {
      applyAll.dispose();
      for (const variable of state.values()) variable.dispose();
    },
  };
}
