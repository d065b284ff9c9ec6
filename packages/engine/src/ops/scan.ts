import { at } from '@medalist/core';
import { toNative } from '../native/backend.ts';
import { activeGraph } from '../recording/graph.ts';
import { type Loop, type LoopResult, recordLoop } from '../recording/loop.ts';
import { leavesOf, withLeaves } from '../recording/tree.ts';
import { type Tensor, tf } from '../tfjs.ts';

/** `state`, `sequences` and `shared` are tensors in any nesting. */
interface ScanInput<State, Sequences, Shared> {
  state: State;
  /** Each [steps, ...]: a step gets its own slice. */
  sequences: Sequences;
  /** Every other tensor that a step reads. */
  shared: Shared;
  /** Runs from the last step to the first. Outputs keep the order of `sequences`. */
  isReversed?: boolean;
}

const tensorsOf = (tree: unknown) => leavesOf(tree) as Tensor[];
const describe = (tensors: Tensor[]) => JSON.stringify(tensors.map(toNative), ['dtype', 'shape']);

function runLoop({ stepCount, isReversed, state, fixed, step }: Loop): LoopResult {
  const indices = [...Array(stepCount).keys()];
  const steps: Tensor[][] = [];
  for (const index of isReversed ? indices.reverse() : indices) {
    const next = tf.tidy(() => ({ ...step(tf.scalar(index, 'int32'), state, fixed) }));
    state = next.state;
    steps[index] = next.outputs;
  }
  return { state, outputs: at(steps, 0).map((_, part) => tf.stack(steps.map((outputs) => at(outputs, part)))) };
}

/**
 * Carries a state through `step` along the first axis of `sequences`, and stacks what each step puts out. A recording
 * holds `step` once, however many steps there are. The result has no gradient of its own: call it inside
 * `withGradient`, with a reversed scan as the gradient.
 */
export function scan<State, Sequences, Shared, Output>(
  input: ScanInput<State, Sequences, Shared>,
  step: (state: State, slices: Sequences, shared: Shared) => { state: State; output: Output },
): { state: State; outputs: Output } {
  const sequences = tensorsOf(input.sequences);
  const stepCount = sequences[0]?.shape[0];
  if (!stepCount || sequences.some(({ shape }) => shape[0] !== stepCount)) {
    throw new Error(`A scan needs sequences of one length above zero, not ${describe(sequences)}.`);
  }
  let output!: Output;
  const loop: Loop = {
    stepCount,
    isReversed: input.isReversed ?? false,
    state: tensorsOf(input.state),
    fixed: [...sequences, ...tensorsOf(input.shared)],
    step: (index, state, fixed) => {
      const slices = fixed.slice(0, sequences.length).map((sequence) => tf.gather(sequence, index));
      const shared = withLeaves(input.shared, fixed.slice(sequences.length));
      const next = step(withLeaves(input.state, state), withLeaves(input.sequences, slices), shared);
      const [before, after] = [state, tensorsOf(next.state)].map(describe);
      if (before !== after) throw new Error(`A scan's step turned a state of ${before} into one of ${after}.`);
      output = next.output;
      return { state: tensorsOf(next.state), outputs: tensorsOf(output) };
    },
  };
  const graph = activeGraph();
  const { state, outputs } = tf.tidy(() => ({ ...(graph ? recordLoop(graph, loop) : runLoop(loop)) }));
  return { state: withLeaves(input.state, state), outputs: withLeaves(output, outputs) };
}
