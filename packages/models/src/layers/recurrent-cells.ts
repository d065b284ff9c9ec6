import { at } from '@medalist/core';
import { type Tensor, tf } from '@medalist/engine';

export type Cell = 'lstm' | 'gru';

/** [lanes, gates * width] each: the token and the previous hidden state, times their weights. */
interface Products {
  input: Tensor;
  hidden: Tensor;
}

/** The element-wise part of one step, with PyTorch's gate order. A state's first part is the hidden state. */
interface CellMath {
  gateCount: number;
  stateCount: number;
  forward(products: Products, state: Tensor[]): { state: Tensor[]; saved: Tensor[] };
  /**
   * From the gradient of the next state to those of the products and, leaving out the path through the hidden product,
   * of the previous state. `hidden` is absent where it equals `input`.
   */
  backward(
    upstream: Tensor[],
    saved: Tensor[],
    previous: Tensor[],
  ): { input: Tensor; hidden?: Tensor; state: Tensor[] };
}

type Three = [Tensor, Tensor, Tensor];
type Four = [...Three, Tensor];

const throughSigmoid = (upstream: Tensor, value: Tensor) => tf.mul(upstream, tf.mul(value, tf.sub(1, value)));
const throughTanh = (upstream: Tensor, value: Tensor) => tf.mul(upstream, tf.sub(1, tf.square(value)));

const lstm: CellMath = {
  gateCount: 4,
  stateCount: 2,
  forward({ input, hidden }, state) {
    const gates = tf.split(tf.add(input, hidden), 4, 1).map((sum, gate) => (gate === 2 ? tf.tanh : tf.sigmoid)(sum));
    const [write, keep, candidate, read] = gates as Four;
    const memory = tf.add(tf.mul(keep, at(state, 1)), tf.mul(write, candidate));
    const squashed = tf.tanh(memory);
    return { state: [tf.mul(read, squashed), memory], saved: [...gates, squashed] };
  },
  backward(upstream, saved, previous) {
    const [write, keep, candidate, read, squashed] = saved as [...Four, Tensor];
    const ofHidden = at(upstream, 0);
    const ofMemory = tf.add(at(upstream, 1), throughTanh(tf.mul(ofHidden, read), squashed));
    const ofGates = [
      throughSigmoid(tf.mul(ofMemory, candidate), write),
      throughSigmoid(tf.mul(ofMemory, at(previous, 1)), keep),
      throughTanh(tf.mul(ofMemory, write), candidate),
      throughSigmoid(tf.mul(ofHidden, squashed), read),
    ];
    return { input: tf.concat(ofGates, 1), state: [tf.zerosLike(ofHidden), tf.mul(ofMemory, keep)] };
  },
};

const gru: CellMath = {
  gateCount: 3,
  stateCount: 1,
  forward(products, state) {
    const input = tf.split(products.input, 3, 1) as Three;
    const hidden = tf.split(products.hidden, 3, 1) as Three;
    const reset = tf.sigmoid(tf.add(input[0], hidden[0]));
    const keep = tf.sigmoid(tf.add(input[1], hidden[1]));
    const candidate = tf.tanh(tf.add(input[2], tf.mul(reset, hidden[2])));
    const next = tf.add(candidate, tf.mul(keep, tf.sub(at(state, 0), candidate)));
    return { state: [next], saved: [reset, keep, candidate, hidden[2]] };
  },
  backward(upstream, saved, previous) {
    const [reset, keep, candidate, recalled] = saved as Four;
    const ofNext = at(upstream, 0);
    const ofCandidate = throughTanh(tf.mul(ofNext, tf.sub(1, keep)), candidate);
    const ofReset = throughSigmoid(tf.mul(ofCandidate, recalled), reset);
    const ofKeep = throughSigmoid(tf.mul(ofNext, tf.sub(at(previous, 0), candidate)), keep);
    return {
      input: tf.concat([ofReset, ofKeep, ofCandidate], 1),
      hidden: tf.concat([ofReset, ofKeep, tf.mul(ofCandidate, reset)], 1),
      state: [tf.mul(ofNext, keep)],
    };
  },
};

export const CELLS: Record<Cell, CellMath> = { lstm, gru };
