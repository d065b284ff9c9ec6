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

const forward = fuse(function activate({ x, bias, activation }: Operands) {
  const shifted = tf.add(x, bias);
  return forProduct(tf.mul(shifted, GATES[activation].value(shifted)));
});

const backward = fuse(function activationGradient({ x, bias, activation, upstream }: Operands & { upstream: Tensor }) {
  const shifted = tf.add(x, bias);
  const gate = GATES[activation];
  const gradient = tf.mul(upstream, tf.add(gate.value(shifted), tf.mul(shifted, gate.slope(shifted))));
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
