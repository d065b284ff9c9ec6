import { rawOp, type Tensor, tf } from '@medalist/engine';

/** The Euclidean norm of all the tensors' elements together. */
export function normOf(...tensors: Tensor[]): Tensor {
  return tf.sqrt(tf.mul(tf.addN(tensors.map((tensor) => rawOp('L2Loss', [tensor]))), 2));
}
