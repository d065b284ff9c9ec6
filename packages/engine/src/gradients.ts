import { type Tensor, tf } from './tfjs.ts';
import type { Variable } from './variable.ts';

/** The value of a scalar `loss` and its gradient for each variable; zeros for a variable that it does not use. */
export function gradientsOf(variables: readonly Variable[], loss: () => Tensor): { value: Tensor; gradients: Tensor[] } {
  return tf.tidy(() => {
    const watched = variables.map((variable) => (variable.watched = variable.value()));
    try {
      const { value, grads } = tf.engine().gradients(loss, watched, undefined, true);
      return { value, gradients: watched.map((tensor, index) => grads[index] ?? tf.zerosLike(tensor)) };
    } finally {
      for (const variable of variables) variable.watched = undefined;
    }
  });
}
