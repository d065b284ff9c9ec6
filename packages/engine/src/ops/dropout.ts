import { deriveSeed } from '@medalist/core';
import { withGradient } from '../gradients.ts';
import { rawOp } from '../native/backend.ts';
import { fuse } from '../recording/record.ts';
import { type Tensor, tf } from '../tfjs.ts';

/** One dropout mask. The mask is a function of the key alone, so a gradient recomputes it instead of storing it. */
export interface Dropout {
  /** An int32 scalar. */
  key: Tensor;
  rate: number;
}

/** Gives the mask for a named place in a model, or nothing when dropout is off. */
export type DropoutSource = (site: string, rate: number) => Dropout | undefined;

export const noDropout: DropoutSource = () => undefined;

const int = (value: number) => tf.scalar(value | 0, 'int32');

/** Masks that depend on `seed`, an int32 scalar that changes every step, and on the name of the place. */
export function seededDropout(seed: Tensor): DropoutSource {
  return (site, rate) => (rate > 0 ? { key: rawOp('AddV2', [seed, int(deriveSeed(0, site))]), rate } : undefined);
}

const GOLDEN_RATIO_BITS = 0x9e3779b9;

function xorShiftMultiply(bits: Tensor, shift: number, multiplier: number): Tensor {
  const high = rawOp('BitwiseAnd', [rawOp('RightShift', [bits, int(shift)]), int(-1 >>> shift)]);
  return rawOp('Mul', [rawOp('BitwiseXor', [bits, high]), int(multiplier)]);
}

/**
 * Hashes each element's index with the key (Chris Wellons's lowbias32). TensorFlow's generators cost more than the
 * rest of a fused pass and give other numbers under XLA; this gives the same bits on every device.
 */
function keptElements(shape: readonly number[], { key, rate }: Dropout): Tensor {
  let bits = key;
  let stride = GOLDEN_RATIO_BITS;
  for (const [axis, size] of [...shape.entries()].reverse()) {
    const alongAxis = shape.map((_, other) => (other === axis ? size : 1));
    const index = tf.reshape(rawOp('Range', [int(0), int(size), int(1)]), alongAxis);
    bits = rawOp('AddV2', [bits, rawOp('Mul', [index, int(stride)])]);
    stride = Math.imul(stride, size);
  }
  bits = xorShiftMultiply(xorShiftMultiply(bits, 16, 0x7feb352d), 15, 0x846ca68b);
  return rawOp('GreaterEqual', [bits, int(Math.round(rate * 2 ** 32) - 2 ** 31)]);
}

/** Applies the mask, with no gradient: for use inside fused ops. Dropout is linear, so this is its gradient too. */
export function applyMask(x: Tensor, mask: Dropout | undefined): Tensor {
  if (!mask) return x;
  return rawOp('SelectV2', [keptElements(x.shape, mask), tf.mul(x, 1 / (1 - mask.rate)), tf.scalar(0)]);
}

const masked = fuse(({ x, mask }: { x: Tensor; mask: Dropout }) => applyMask(x, mask));

export function dropout(x: Tensor, mask: Dropout | undefined): Tensor {
  if (!mask) return x;
  return withGradient(
    [x],
    () => ({ value: masked({ x, mask }), saved: mask }),
    (upstream, saved) => [masked({ x: upstream, mask: saved })],
  );
}
