import { at, MedalistError } from '@medalist/core';
import {
  fuse,
  project,
  rawOp,
  scan,
  type Tensor,
  tf,
  type Variable,
  weightGradient,
  withExecution,
  withGradient,
} from '@medalist/engine';
import { addWeight, type Scope, within } from '../weights.ts';
import type { Layout } from './layout.ts';
import { type Cell, CELLS } from './recurrent-cells.ts';
import { fromNeighbour, type Lanes, lanesOf, toTokens } from './recurrent-lanes.ts';

interface Direction {
  /** [gates * width / 2, width]: PyTorch's `weight_ih`. */
  input: Variable;
  /** [gates * width / 2, width / 2]: its `weight_hh`. */
  hidden: Variable;
}

/** One bidirectional LSTM or GRU layer without biases. */
export interface Recurrent {
  cell: Cell;
  forward: Direction;
  backward: Direction;
}

export function createRecurrent(scope: Scope, { cell, width }: { cell: Cell; width: number }): Recurrent {
  if (width % 2 !== 0) {
    throw new MedalistError(
      'model',
      `${scope.name} cannot split a width of ${width} between two directions. Choose a model of even width.`,
    );
  }
  const half = width / 2;
  const matrix = (name: string, columns: number) =>
    addWeight({ ...within(scope, name), uniformBound: half ** -0.5 }, 'matrix', [
      CELLS[cell].gateCount * half,
      columns,
    ]);
  const direction = (name: string) => ({
    input: matrix(`${name}.input`, width),
    hidden: matrix(`${name}.hidden`, half),
  });
  return { cell, forward: direction('forward'), backward: direction('backward') };
}

interface Pass {
  cell: Cell;
  lanes: Lanes;
  /** The hidden weights. */
  weight: Tensor;
}

/** Each [steps, lanes, width / 2]: the state that a step started from, and what its cell saved. */
interface Trace {
  previous: Tensor[];
  saved: Tensor[];
}

/** What the lanes carry from step to step: their own state, and the one that they have parked. */
function zeroState({ cell, lanes, weight }: Pass): Record<'own' | 'parked', Tensor[]> {
  const shape = [at(lanes.slots.tokens.shape, 1), at(weight.shape, 1)];
  const zeros = Array.from({ length: CELLS[cell].stateCount }, () => tf.fill(shape, 0));
  return { own: zeros, parked: zeros };
}

const scaled = (state: Tensor[], factor: Tensor) => state.map((part) => tf.mul(part, factor));
const added = (state: Tensor[], more: Tensor[]) => state.map((part, index) => tf.add(part, at(more, index)));
const addedToHidden = (state: Tensor[], more: Tensor) => state.with(0, tf.add(at(state, 0), more));

/** In float32 at any precision: the product is too small to gain from bfloat16, and its error would be carried on. */
const stepProduct = (x: Tensor, weight: Tensor) =>
  withExecution({ precision: 'fp32' }, () => rawOp('MatMul', [x, weight]));

const run = fuse(function recur(pass: Pass & { inputs: Tensor; needsGradient: boolean }) {
  const { cell, lanes, weight, inputs, needsGradient } = pass;
  const { outputs } = scan(
    { state: zeroState(pass), sequences: lanes.slots, shared: { inputs, weight: tf.transpose(weight) } },
    ({ own, parked }, { tokens, continues, resumes, parks }, shared) => {
      const handed = parked.map((part) => fromNeighbour(part, 1));
      const previous = added(scaled(own, continues), scaled(handed, resumes));
      const products = { input: tf.gather(shared.inputs, tokens), hidden: stepProduct(at(previous, 0), shared.weight) };
      const { state, saved } = CELLS[cell].forward(products, previous);
      return {
        state: { own: state, parked: added(parked, scaled(state, parks)) },
        output: { hidden: at(state, 0), trace: needsGradient ? { previous, saved } : undefined },
      };
    },
  );
  return { value: toTokens(outputs.hidden, lanes), trace: outputs.trace };
});

/** At each token: the gradients of both products, and the hidden state that went into the second. */
const runBack = fuse(function recurGradient(pass: Pass & { trace: Trace; upstream: Tensor }) {
  const { cell, lanes, weight, trace, upstream } = pass;
  const { outputs } = scan(
    {
      state: zeroState(pass),
      sequences: { ...trace, ...lanes.slots },
      shared: { upstream: tf.mul(upstream, lanes.isReal), weight },
      isReversed: true,
    },
    ({ own, parked }, { previous, saved, tokens, continues, resumes, parks }, shared) => {
      const handed = parked.map((part) => fromNeighbour(part, -1));
      const ofNext = addedToHidden(added(own, scaled(handed, parks)), tf.gather(shared.upstream, tokens));
      const { state, ...output } = CELLS[cell].backward(ofNext, saved, previous);
      const ofPrevious = addedToHidden(state, stepProduct(output.hidden ?? output.input, shared.weight));
      return {
        state: { own: scaled(ofPrevious, continues), parked: added(parked, scaled(ofPrevious, resumes)) },
        output,
      };
    },
  );
  return {
    input: toTokens(outputs.input, lanes),
    hidden: outputs.hidden && toTokens(outputs.hidden, lanes),
    previous: toTokens(at(trace.previous, 0), lanes),
  };
});

/** One direction, from the tokens' input products. Only what depends on the step before is inside the loops. */
function readAlong(pass: Pass, inputs: Tensor): Tensor {
  return withGradient(
    [inputs, pass.weight],
    (needsGradient) => {
      const { value, trace } = run({ ...pass, inputs, needsGradient });
      return { value, saved: trace && { ...pass, trace } };
    },
    (upstream, saved) => {
      if (!saved) return [];
      const { input, hidden = input, previous } = runBack({ ...saved, upstream });
      return [input, weightGradient(hidden, previous)];
    },
  );
}

/**
 * [tokens, width] -> [tokens, width]: the forward states, then the backward ones, and zeros for padding. Each direction
 * has a loop of its own, so that two cores run them side by side without meeting at every step.
 */
export function recurrent(block: Recurrent, states: Tensor, layout: Layout): Tensor {
  if (layout.standIns) return layout.standIns.recurrent(block, states);
  const lanes = lanesOf(layout);
  const halves = (['forward', 'backward'] as const).map((direction) => {
    const { input, hidden } = block[direction];
    const pass = { cell: block.cell, lanes: lanes[direction], weight: hidden.value() };
    return readAlong(pass, project(states, input.value()));
  });
  return tf.concat(halves, 1);
}
