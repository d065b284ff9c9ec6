// How one weight moves, given its gradient.
import { fuse, type Tensor, tf, Variable } from '@medalist/engine';
import { normOf } from './norm.ts';

export const BETA_1 = 0.9;
export const BETA_2 = 0.999;

export interface Slot {
  variable: Variable;
  mean: Variable;
  variance: Variable;
}

interface Update {
  slot: Slot;
  gradient: Tensor;
  /** Scalars. Adam's bias corrections are folded into `correction`, a factor on its step, and into `epsilon`. */
  scalars: Record<'gradientScale' | 'rate' | 'correction' | 'epsilon', Tensor>;
  decay: number;
  isMatrix: boolean;
}

export interface UpdateRule {
  epsilon: number;
  apply(update: Update): void;
}

/** PyTorch's AdamW. */
const adamw: UpdateRule = {
  epsilon: 1e-8,
  apply: fuse(function adamUpdate({ slot, gradient, scalars, decay }: Update) {
    const { variable, mean, variance } = slot;
    const { gradientScale, rate, correction, epsilon } = scalars;
    if (decay > 0) variable.assign(tf.mul(variable.value(), tf.sub(1, tf.mul(rate, decay))));
    // With both powers of beta at 0, the op makes no bias correction of its own.
    const [power, beta1, beta2] = [tf.scalar(0), tf.scalar(BETA_1), tf.scalar(BETA_2)];
    Variable.update(
      'ResourceApplyAdam',
      [variable, mean, variance],
      [power, power, tf.mul(rate, correction), beta1, beta2, epsilon, tf.mul(gradient, gradientScale)],
    );
  }),
};

/** You et al. 2019, "Large Batch Optimization for Deep Learning": a matrix moves by `rate` times its own norm. */
const lamb: UpdateRule = {
  epsilon: 1e-6,
  apply: fuse(function lambUpdate({ slot, gradient, scalars, decay, isMatrix }: Update) {
    const { gradientScale, rate, correction, epsilon } = scalars;
    const scaled = tf.mul(gradient, gradientScale);
    const mean = tf.add(tf.mul(slot.mean.value(), BETA_1), tf.mul(scaled, 1 - BETA_1));
    const variance = tf.add(tf.mul(slot.variance.value(), BETA_2), tf.mul(tf.square(scaled), 1 - BETA_2));
    const weight = slot.variable.value();
    const adam = tf.div(tf.mul(mean, correction), tf.add(tf.sqrt(variance), epsilon));
    const direction = tf.add(adam, tf.mul(weight, decay));
    const trust = isMatrix ? trustRatio(normOf(weight), normOf(direction)) : 1;
    slot.mean.assign(mean);
    slot.variance.assign(variance);
    slot.variable.assign(tf.sub(weight, tf.mul(direction, tf.mul(rate, trust))));
  }),
};

function trustRatio(ofWeight: Tensor, ofDirection: Tensor): Tensor {
  return tf.where(tf.greater(tf.minimum(ofWeight, ofDirection), 0), tf.div(ofWeight, ofDirection), tf.scalar(1));
}

export const UPDATE_RULES = { adamw, lamb };
