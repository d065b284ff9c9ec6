import { at } from '@medalist/core';
import { withGradient } from '../gradients.ts';
import { fuse } from '../recording/record.ts';
import { type Tensor, tf } from '../tfjs.ts';
import { sumRows } from './dense.ts';
import { forProduct } from './precision.ts';

export type Activation = 'gelu' | 'gelu-tanh' | 'relu';

/** Each activation is x * gate(x). */
interface Gate {
  value(x: Tensor): Tensor;
  slope(x: Tensor): Tensor;
}

const halfOfOnePlus = (x: Tensor) => tf.add(tf.mul(x, 0.5), 0.5);

const TANH_SCALE = Math.sqrt(2 / Math.PI);
const TANH_CUBIC = 0.044715;
const tanhOfCubic = (x: Tensor) =>
  tf.tanh(tf.mul(x, tf.add(tf.mul(tf.square(x), TANH_SCALE * TANH_CUBIC), TANH_SCALE)));

const GATES: Record<Activation, Gate> = {
  gelu: {
    value: (x) => halfOfOnePlus(tf.erf(tf.mul(x, Math.SQRT1_2))),
    slope: (x) => tf.mul(tf.exp(tf.mul(tf.square(x), -0.5)), 1 / Math.sqrt(2 * Math.PI)),
  },
  'gelu-tanh': {
    value: (x) => halfOfOnePlus(tanhOfCubic(x)),
    slope: (x) =>
      tf.mul(
        tf.sub(1, tf.square(tanhOfCubic(x))),
        tf.add(tf.mul(tf.square(x), 1.5 * TANH_SCALE * TANH_CUBIC), 0.5 * TANH_SCALE),
      ),
  },
  relu: { value: (x) => tf.cast(tf.greater(x, 0), 'float32'), slope: () => tf.scalar(0) },
};

interface Operands {
  x: Tensor;
  bias: Tensor;
  activation: Activation;
}

const activate = (x: Tensor, gate: Gate) => tf.mul(x, gate.value(x));
const slopeAt = (x: Tensor, gate: Gate) => tf.add(gate.value(x), tf.mul(x, gate.slope(x)));

const forward = fuse(function activateBiased({ x, bias, activation }: Operands) {
  return forProduct(activate(tf.add(x, bias), GATES[activation]));
});

const backward = fuse(function activationGradient({ x, bias, activation, upstream }: Operands & { upstream: Tensor }) {
  const gradient = tf.mul(upstream, slopeAt(tf.add(x, bias), GATES[activation]));
  return [forProduct(gradient), sumRows(gradient)];
});

/** activation(x + bias) for x [rows, width], in one pass. */
export function biasedActivation(operands: Operands): Tensor {
  return withGradient(
    [operands.x, operands.bias],
    () => ({ value: forward(operands), saved: operands }),
    (upstream, saved) => backward({ ...saved, upstream }),
  );
}

type GatedOperands = Omit<Operands, 'bias'>;

const gatedForward = fuse(function activateGated({ x, activation }: GatedOperands) {
  const halves = tf.split(x, 2, 1);
  return forProduct(tf.mul(activate(at(halves, 0), GATES[activation]), at(halves, 1)));
});

const gatedBackward = fuse(function gatedGradient({ x, activation, upstream }: GatedOperands & { upstream: Tensor }) {
  const halves = tf.split(x, 2, 1);
  const [input, gate] = [at(halves, 0), GATES[activation]];
  const ofHalves = [tf.mul(at(halves, 1), slopeAt(input, gate)), activate(input, gate)];
  return forProduct(
    tf.concat(
      ofHalves.map((half) => tf.mul(upstream, half)),
      1,
    ),
  );
});

/** activation(first half) * second half for x [rows, 2 * width], in one pass. */
export function gatedActivation(operands: GatedOperands): Tensor {
  return withGradient(
    [operands.x],
    () => ({ value: gatedForward(operands), saved: operands }),
    (upstream, saved) => [gatedBackward({ ...saved, upstream })],
  );
}
