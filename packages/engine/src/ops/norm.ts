import { withGradient } from '../gradients.ts';
import { fuse } from '../recording/record.ts';
import { type Tensor, tf } from '../tfjs.ts';
import { sumRows } from './dense.ts';
import { applyMask, type Dropout } from './dropout.ts';
import { forProduct } from './precision.ts';

/** A sub-layer's output, which joins the residual stream as dropout(value + bias). */
interface Branch {
  value: Tensor;
  bias: Tensor;
  mask: Dropout | undefined;
}

interface Operands {
  /** [rows, width] */
  x: Tensor;
  scale: Tensor;
  bias: Tensor | undefined;
  epsilon: number;
  branch?: Branch;
}

interface Saved {
  normalised: Tensor;
  inverseDeviation: Tensor;
  scale: Tensor;
  hasBias: boolean;
  branch: Pick<Branch, 'mask'> | undefined;
}

const rowMean = (x: Tensor) => tf.mean(x, -1, true);

const forward = fuse(function normalise(operands: Operands & { needsGradient: boolean }) {
  const { x, scale, bias, epsilon, branch, needsGradient } = operands;
  const sum = branch ? tf.add(x, applyMask(tf.add(branch.value, branch.bias), branch.mask)) : x;
  const centred = tf.sub(sum, rowMean(sum));
  const inverseDeviation = tf.rsqrt(tf.add(rowMean(tf.square(centred)), epsilon));
  const normalised = tf.mul(centred, inverseDeviation);
  const scaled = tf.mul(normalised, scale);
  const value = bias ? tf.add(scaled, bias) : scaled;
  return { value, statistics: needsGradient ? { normalised, inverseDeviation } : undefined };
});

const backward = fuse(function normGradient(saved: Saved & { upstream: Tensor }) {
  const { normalised, inverseDeviation, scale, hasBias, branch, upstream } = saved;
  const scaled = tf.mul(upstream, scale);
  const along = tf.mul(normalised, rowMean(tf.mul(scaled, normalised)));
  const ofSum = tf.mul(tf.sub(tf.sub(scaled, rowMean(scaled)), along), inverseDeviation);
  const gradients = [ofSum, sumRows(tf.mul(upstream, normalised)), ...(hasBias ? [sumRows(upstream)] : [])];
  if (!branch) return gradients;
  const ofBranch = applyMask(ofSum, branch.mask);
  return [...gradients, forProduct(ofBranch), sumRows(ofBranch)];
});

/** Layer normalisation of `x`, or of `x` plus a branch. */
export function layerNorm(operands: Operands): Tensor {
  const { x, scale, bias, branch } = operands;
  return withGradient(
    [x, scale, ...(bias ? [bias] : []), ...(branch ? [branch.value, branch.bias] : [])],
    (needsGradient) => {
      const { value, statistics } = forward({ ...operands, needsGradient });
      const rest = { scale, hasBias: bias !== undefined, branch: branch && { mask: branch.mask } };
      return { value, saved: statistics && { ...statistics, ...rest } };
    },
    (upstream, saved) => (saved ? backward({ ...saved, upstream }) : []),
  );
}
