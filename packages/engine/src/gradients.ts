import { at } from '@medalist/core';
import { rawOps } from './native/backend.ts';
import { activeGraph } from './recording/graph.ts';
import { leavesOf, withLeaves } from './recording/tree.ts';
import { type Tensor, tf } from './tfjs.ts';
import type { Variable } from './variable.ts';

interface Differentiated {
  value: Tensor;
  gradients: Tensor[];
}

function differentiate(body: () => Tensor, inputs: Tensor[], upstream?: Tensor): Differentiated {
  // tfjs drops the outer tape when gradients are taken inside a backward pass.
  const { state } = tf.engine();
  const outerTape = state.activeTape;
  try {
    const { value, grads } = tf.engine().gradients(body, inputs, upstream, true);
    return { value, gradients: inputs.map((input, index) => grads[index] ?? tf.zerosLike(input)) };
  } finally {
    state.activeTape = outerTape;
  }
}

/** The value of a scalar `loss` and its gradient for each variable; zeros for a variable that it does not use. */
export function gradientsOf(variables: readonly Variable[], loss: () => Tensor): Differentiated {
  return tf.tidy(() => {
    const watched = variables.map((variable) => (variable.watched = variable.value()));
    try {
      return { ...differentiate(loss, watched) };
    } finally {
      for (const variable of variables) variable.watched = undefined;
    }
  });
}

/**
 * An op with a hand-derived gradient. `saved` holds, in any nesting, every tensor that `backward` needs: one that it
 * merely closes over may be disposed by then. `forward` learns whether a gradient may be asked for.
 */
export function withGradient<Saved>(
  inputs: readonly Tensor[],
  forward: (needsGradient: boolean) => { value: Tensor; saved: Saved },
  backward: (upstream: Tensor, saved: Saved) => Tensor[],
): Tensor {
  const needsGradient = tf.engine().isTapeOn();
  return tf.customGrad((...args) => {
    const { value, saved } = forward(needsGradient);
    (args.at(-1) as (tensors: Tensor[]) => void)(leavesOf(saved) as Tensor[]);
    return { value, gradFunc: (upstream, tensors) => backward(upstream, withLeaves(saved, tensors)) };
  })(...inputs);
}

/**
 * `block(x)`, keeping none of its activations: the backward pass runs it again (gradient checkpointing).
 * `variables` are all those that the block reads.
 */
export function recomputed(block: (x: Tensor) => Tensor, x: Tensor, variables: readonly Variable[]): Tensor {
  const weights = variables.flatMap(({ watched }) => watched ?? []);
  return withGradient(
    [x, ...weights],
    () => ({ value: block(x), saved: x }),
    (upstream, input) => {
      // Tied to the upstream gradient, the second run can neither start early nor be merged with the first.
      const tied = rawOps(activeGraph()?.isCompiled ? 'XlaOptimizationBarrier' : 'IdentityN', [input, upstream]);
      return differentiate(() => block(at(tied, 0)), [at(tied, 0), ...weights], at(tied, 1)).gradients;
    },
  );
}
